#pragma once

#include "base/async.h"
#include "broker/providers/contextsource.h"
#include "protocol/approvals.h"
#include "protocol/conversations.h"
#include "protocol/providers.h"

namespace cere {

struct TurnRequest {
    protocol::Conversation conversation;
    QJsonObject memo; ///< What the provider last asked to have remembered.
    QString text;
    bool literal = false; ///< The user did not type all of `text`, so nothing in it is a directive.
};

struct TurnEnd {
    protocol::State state = protocol::State::Completed;
    QString detail; ///< Unless it completed: the cause and the way out.

    static TurnEnd failed(const QString& cause) {
        return {.state = protocol::State::Failed, .detail = cause};
    }
};

struct ApprovalRequest {
    protocol::ApprovalKind kind = protocol::ApprovalKind::Tool;
    QString summary;
    QString reason;
    QString detail;
};

/// Where a provider reports a turn, in terms that no provider owns. A `key` is any text that the provider
/// uses to tell its own tools or requests apart.
class TurnSink {
public:
    TurnSink() = default;
    virtual ~TurnSink() = default;
    Q_DISABLE_COPY_MOVE(TurnSink)

    /// Adds to the reply, and begins one if none is open.
    virtual void say(const QString& text) = 0;
    virtual void endReply() = 0;
    virtual void think() = 0;
    /// A remark by Cere. No model sees it.
    virtual void notice(const QString& text) = 0;

    virtual void beginTool(const QString& key, const QString& summary) = 0;
    virtual void endTool(const QString& key, protocol::State state, const QString& output) = 0;

    virtual Task<protocol::Decision> ask(QString key, ApprovalRequest request) = 0;
    virtual void withdraw(const QString& key) = 0;

    /// Keeps `value` in the conversation's memo, for its later turns.
    virtual void remember(const QString& key, const QJsonValue& value) = 0;
    /// Pins the conversation to the model that the provider chose for it.
    virtual void useModel(const QString& model) = 0;
    /// The transcript, from the turn's own message backwards.
    virtual Task<Result<protocol::MessagePage>> history(std::optional<qint64> before) = 0;
    /// What the context sources offer for one request about `message`. Only for a provider that keeps
    /// nothing of what it is sent.
    virtual Task<QList<Context>> context(QString /*message*/) { co_return {}; }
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
    /// Finds out whether it can be used, without calling a model.
    virtual Task<protocol::ProviderStatus> check() = 0;
    /// Runs one turn. `sink` lasts until the task ends, which it must within two seconds of a stop.
    virtual Task<TurnEnd> run(TurnRequest request, TurnSink* sink, std::stop_token stop) = 0;

    /// Ends what it runs for a conversation, within seven seconds. Gives whether that is confirmed.
    virtual Task<bool> release(QString /*conversation*/) { co_return true; } // NOLINT(performance-*)
    virtual Task<bool> releaseAll() { co_return true; }
};

} // namespace cere
