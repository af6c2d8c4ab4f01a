#pragma once

#include "broker/providers/provider.h"

namespace cere {

class Approvals;
class Autosave;
class Conversations;
class Transcripts;

/// What a turn writes to.
struct TurnRecords {
    Conversations& conversations;
    Transcripts& transcripts;
    Approvals& approvals;
    Autosave& autosave;
};

/// Turns one provider's reports into a transcript, approvals and the conversation's state.
class Turn : public TurnSink {
public:
    Turn(const TurnRecords& records, protocol::Conversation conversation, QList<ContextSource*> sources);

    void say(const QString& text) override;
    void endReply() override { m_replyEnded = true; }
    void think() override { show(protocol::Activity::Thinking); }
    void notice(const QString& text) override;
    void beginTool(const QString& key, const QString& summary) override;
    void endTool(const QString& key, protocol::State state, const QString& output) override;
    Task<protocol::Decision> ask(QString key, ApprovalRequest request) override;
    void withdraw(const QString& key) override;
    void remember(const QString& key, const QJsonValue& value) override;
    void useModel(const QString& model) override;
    Task<Result<protocol::MessagePage>> history(std::optional<qint64> before) override;
    Task<QList<Context>> context(QString message) override;

    /// Withdraws its approvals and takes no new ones.
    void beginStopping();
    /// Closes everything that is open, and gives the turn's final state.
    protocol::State finish(TurnEnd end);

private:
    qint64 addMessage(protocol::Role role, const QString& text, protocol::State state);
    void closeReply(protocol::State state, const QString& detail = {});
    void show(protocol::Activity activity);
    void publishState();
    void withdrawAll();

    TurnRecords m_records;
    protocol::Conversation m_conversation;
    QList<ContextSource*> m_sources;
    /// A reply stays open until something follows it, so the last one can carry the turn's outcome.
    std::optional<qint64> m_reply;
    bool m_replyEnded = false;
    bool m_hasReplied = false;
    QHash<QString, qint64> m_tools;
    QMultiHash<QString, QString> m_approvals;
    protocol::Activity m_activity = protocol::Activity::Thinking;
};

} // namespace cere
