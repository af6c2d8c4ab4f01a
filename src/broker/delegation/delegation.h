#pragma once

#include "broker/tools/registry/tool.h"

namespace cere {

class Conversations;
class Transcripts;
class Turns;
struct TurnRecords;

/// The tasks that models hand to agents. A task is a conversation whose `parent` is the model's, and the
/// parent's turn lasts as long as any turn that it started.
class Delegation : public QObject {
public:
    using Create = std::function<Task<Result<protocol::Conversation>>(protocol::CreateParams)>;

    Delegation(const TurnRecords& records, Turns& turns, Create create);

    /// Finds a task, but only one that `parent` started.
    Result<protocol::Conversation> find(const QString& parent, const QString& task) const;
    /// Fails if `parent` has as many tasks running as it may.
    Result<void> checkRoom(const QString& parent) const;

    ToolTask start(ToolCall call, QString provider, QString prompt);
    ToolTask followUp(ToolCall call, QString task, QString prompt);
    /// Gives the task's state and latest reply, once it has ended or `limit` has passed.
    ToolTask read(ToolCall call, QString task, std::chrono::seconds limit);
    ToolTask stop(ToolCall call, QString task);

    /// Waits for the tasks that `parent` has running. A stop reaches them all.
    Task<> settle(QString parent, std::stop_token stop);

private:
    struct Job {
        QString parent;
        Promise<bool> ended;
    };

    QStringList jobsOf(const QString& parent) const;
    void report(const QString& task, const QString& progress);
    Task<> conclude(protocol::Conversation task);
    Task<QString> latestReply(QString task);

    Conversations& m_conversations;
    Transcripts& m_transcripts;
    Turns& m_turns;
    Create m_create;
    QHash<QString, Job> m_jobs;
};

} // namespace cere
