#pragma once

#include "base/async.h"
#include "broker/providers/destination.h"
#include "protocol/approvals.h"
#include "protocol/conversations.h"

namespace cere {

struct ApprovalRequest {
    protocol::ApprovalKind kind = protocol::ApprovalKind::Tool;
    QString summary;
    QString reason;
    QString detail;
    QList<protocol::Question> questions;
    QString image;
};

struct ToolOffer {
    QString name; ///< Letters, digits and underscores, which every vendor takes.
    QString description;
    QJsonObject parameters; ///< A JSON Schema.
};

struct ToolRequest {
    QString name;
    QJsonObject arguments;
};

struct Image {
    QString mime;
    QByteArray bytes;

    QString base64() const { return QString::fromLatin1(bytes.toBase64()); }
    QString dataUrl() const { return u"data:%1;base64,"_s.arg(mime) + base64(); }
    bool operator==(const Image&) const = default;
};

struct ToolOutcome {
    protocol::State state = protocol::State::Completed; ///< Or failed, denied or stopped.
    QString text;                                       ///< For the model: the result, or the cause.
    QList<Image> images;
};

/// What an agent may do with its own tools.
enum class Access { ReadOnly, Ask, Bypass };

/// The program that serves Cere's tools to an agent over MCP, under the server name "cere".
struct McpServer {
    QString command;
    QStringList arguments;
    QMap<QString, QString> environment;

    /// As agents' configurations give a server.
    QJsonObject toJson() const {
        QJsonObject variables;
        for (const auto& [name, value] : environment.asKeyValueRange())
            variables.insert(name, value);
        return {{"command", command}, {"args", QJsonArray::fromStringList(arguments)}, {"env", variables}};
    }
};

/// What turns need from permissions and from Cere's own tools.
class ToolHost {
public:
    ToolHost() = default;
    virtual ~ToolHost() = default;
    Q_DISABLE_COPY_MOVE(ToolHost)

    /// What a plain model is offered. It is asked once a turn.
    virtual QList<ToolOffer> toolsFor(const protocol::Conversation& conversation,
                                      Destination destination) = 0;
    /// Runs a plain model's call, shows it in Activity, and ends soon after a stop.
    virtual Task<ToolOutcome> call(protocol::Conversation conversation, Destination destination,
                                   ToolRequest call, std::stop_token stop) = 0;
    /// Asked before each turn of an agent. When the answer changes, the agent is launched anew.
    virtual std::optional<McpServer> serverFor(const protocol::Conversation& conversation) = 0;

    /// Whether an agent's turn may skip its own prompts and sandbox. Read-only wins over this.
    virtual bool bypasses(const protocol::Conversation& conversation) = 0;
    /// Whether a provider's request is allowed unasked. Never called for a question or a link.
    virtual bool waives(const protocol::Conversation& conversation, const ApprovalRequest& request) = 0;
    /// Called when the provider is done. The turn stays busy until this ends, which it must soon after a
    /// stop.
    virtual Task<> settle(protocol::Conversation conversation, std::stop_token stop) = 0;
};

} // namespace cere
