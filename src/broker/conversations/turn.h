#pragma once

#include "broker/conversations/privateanswers.h"
#include "broker/providers/provider.h"

namespace cere {

class Approvals;
class Autosave;
class Conversations;
class Rounds;
class Transcripts;

/// What a turn writes to.
struct TurnRecords {
    Conversations& conversations;
    Transcripts& transcripts;
    Rounds& rounds;
    Approvals& approvals;
    Autosave& autosave;
};

/// What other features lend to a turn.
struct TurnAids {
    QList<ContextSource*> sources;
    ToolHost* tools = nullptr;
};

/// Turns one provider's reports into a transcript, approvals and the conversation's state.
class Turn : public TurnSink {
public:
    Turn(const TurnRecords& records, TurnAids aids, protocol::Conversation conversation,
         protocol::Message message, std::stop_token stop);

    void say(const QString& text) override;
    void endReply() override { m_replyEnded = true; }
    void think(const QString& text) override;
    void notice(const QString& text) override;
    void countTokens(const protocol::Usage& usage) override;
    void beginTool(const QString& key, const QString& summary) override;
    void endTool(const QString& key, protocol::State state, const QString& output) override;
    void beginSubagent(const QString& key, const QString& task) override;
    void reportSubagent(const QString& key, const QString& progress) override;
    void endSubagent(const QString& key, protocol::State state, const QString& result) override;
    Task<Verdict> ask(QString key, ApprovalRequest request) override;
    bool isWaived(const ApprovalRequest& request) override;
    void withdraw(const QString& key) override;
    void remember(const QString& key, const QJsonValue& value) override;
    void useModel(const QString& model) override;
    Task<Result<void>> keepRound(qint64 position, QJsonObject body) override;
    Task<Result<HistoryPage>> history(std::optional<qint64> before) override;
    Task<QList<Context>> context(Destination destination) override;
    QList<ToolOffer> tools(Destination destination) override;
    Task<ToolOutcome> callTool(Destination destination, ToolRequest call) override;

    /// Has `provider` run the turn, and waits for the work that it leaves with Cere's tools.
    Task<TurnEnd> run(Provider* provider, TurnRequest request);
    /// Closes everything that is open, and gives the turn's final state.
    protocol::State finish(TurnEnd end);

private:
    /// Adds a message without ending the reply, which goes on below it.
    qint64 addAside(protocol::Role role, const QString& text, protocol::State state);
    qint64 addMessage(protocol::Role role, const QString& text, protocol::State state);
    void closeReply(protocol::State state, const QString& detail = {});
    void closeReasoning();
    /// A detail as the transcript may hold it.
    QString storable(const QString& text) const;
    void show(protocol::Activity activity);
    void publishState();
    void withdrawAll();

    TurnRecords m_records;
    TurnAids m_aids;
    protocol::Conversation m_conversation;
    protocol::Message m_message;
    std::stop_token m_stop;
    /// A reply stays open until something follows it, so the last one can carry the turn's outcome.
    std::optional<qint64> m_reply;
    std::optional<qint64> m_reasoning;
    qint64 m_lastMessage = 0;
    bool m_replyEnded = false;
    bool m_hasReplied = false;
    QHash<QString, qint64> m_tools;
    QHash<QString, qint64> m_subagents;
    QMultiHash<QString, QString> m_approvals;
    QHash<ContextSource*, Context> m_gathered; ///< From the sources that are asked once a turn.
    PrivateAnswers m_private;
    QString m_heldReply; ///< The end of the reply, while it may be the start of a private answer.
    QString m_heldReasoning;
    protocol::Activity m_activity = protocol::Activity::Thinking;
};

} // namespace cere
