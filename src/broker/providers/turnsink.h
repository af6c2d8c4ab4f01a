#pragma once

#include "broker/permissions/verdict.h"
#include "broker/providers/contextsource.h"
#include "broker/providers/toolhost.h"

namespace cere {

/// One response of a plain model, kept beside the transcript because a later request needs more of it than
/// its text.
struct KeptRound {
    qint64 turn = 0;    ///< The id of the user's message.
    qint64 through = 0; ///< The id of the last message that it accounts for.
    QJsonObject body;
};

struct HistoryPage {
    protocol::MessagePage page;
    QList<KeptRound> rounds; ///< Those of the turns that begin in `page`, oldest first.
};

/// Where a provider reports a turn, in terms that no provider owns. A `key` is any text that the provider
/// uses to tell its own tools, subagents or requests apart.
class TurnSink {
public:
    TurnSink() = default;
    virtual ~TurnSink() = default;
    Q_DISABLE_COPY_MOVE(TurnSink)

    /// Adds to the reply, and begins one if none is open.
    virtual void say(const QString& text) = 0;
    virtual void endReply() = 0;
    /// Adds to the reasoning. Empty text only shows that the model is thinking.
    virtual void think(const QString& text) = 0;
    /// A remark by Cere. No model sees it.
    virtual void notice(const QString& text) = 0;
    /// Adds one request's `input` and `output` to the conversation's. The other figures replace, unless 0.
    virtual void countTokens(const protocol::Usage& usage) = 0;

    virtual void beginTool(const QString& key, const QString& summary) = 0;
    virtual void endTool(const QString& key, protocol::State state, const QString& output) = 0;
    virtual void beginSubagent(const QString& key, const QString& task) = 0;
    virtual void reportSubagent(const QString& key, const QString& progress) = 0;
    virtual void endSubagent(const QString& key, protocol::State state, const QString& result) = 0;

    /// Always asks the user.
    virtual Task<Verdict> ask(QString key, ApprovalRequest request) = 0;
    /// Whether the user has allowed such requests of the provider's in advance.
    virtual bool isWaived(const ApprovalRequest& request) = 0;
    virtual void withdraw(const QString& key) = 0;

    /// Keeps `value` in the conversation's memo, for its later turns.
    virtual void remember(const QString& key, const QJsonValue& value) = 0;
    /// Pins the conversation to the model that the provider chose for it.
    virtual void useModel(const QString& model) = 0;
    /// Stores the turn's round number `position`, in place of any earlier form of it.
    virtual Task<Result<void>> keepRound(qint64 position, QJsonObject body) = 0;
    /// The transcript, from its end backwards.
    virtual Task<Result<HistoryPage>> history(std::optional<qint64> before) = 0;

    /// What the context sources offer for the next request.
    virtual Task<QList<Context>> context(Destination destination) = 0;
    virtual QList<ToolOffer> tools(Destination destination) = 0;
    virtual Task<ToolOutcome> callTool(Destination destination, ToolRequest call) = 0;
};

} // namespace cere
