#pragma once

#include "broker/providers/turnsink.h"
#include "protocol/providers.h"

namespace cere {

class OwnHistory;

struct TurnRequest {
    protocol::Conversation conversation;
    QJsonObject memo; ///< What the provider last asked to have remembered.
    QString text;
    bool literal = false; ///< The user did not type all of `text`, so nothing in it is a directive.
    QList<protocol::Attachment> attachments;
    Access access = Access::Ask;
    std::optional<McpServer> mcp;
};

struct TurnEnd {
    protocol::State state = protocol::State::Completed;
    QString detail; ///< Unless it completed: the cause and the way out.

    static TurnEnd failed(const QString& cause) {
        return {.state = protocol::State::Failed, .detail = cause};
    }
};

/// Something that can hold a conversation.
class Provider {
public:
    struct Identity {
        QString id;
        QString name;
        protocol::ProviderKind kind;
    };

    Provider() = default;
    virtual ~Provider() = default;
    Q_DISABLE_COPY_MOVE(Provider)

    virtual Identity identity() const = 0;
    virtual protocol::Capabilities capabilities() const = 0;
    /// Finds out whether it can be used, without calling a model.
    virtual Task<protocol::ProviderStatus> check() = 0;
    /// Runs one turn. `sink` lasts until the task ends, which it must within two seconds of a stop.
    virtual Task<TurnEnd> run(TurnRequest request, TurnSink* sink, std::stop_token stop) = 0;

    /// Null unless it keeps conversations of its own.
    virtual OwnHistory* history() { return nullptr; }

    /// Ends what it runs for a conversation, within seven seconds. Gives whether that is confirmed.
    virtual Task<bool> release(QString /*conversation*/) { co_return true; } // NOLINT(performance-*)
    virtual Task<bool> releaseAll() { co_return true; }
};

} // namespace cere
