#pragma once

#include "base/sql/database.h"
#include "protocol/drafts.h"

namespace cere {

class Conversations;
class Outbox;
class Turns;
namespace rpc {
class Server;
}

/// Messages that wait for a turn to end. A queue goes on by itself only after a turn that completed; after
/// any other, and after a restart, it waits for the user.
class Queues : public QObject {
    Q_OBJECT
public:
    Queues(sql::Database& database, const Conversations& conversations, Turns& turns, Outbox& outbox);

    Result<void> load();

    Result<protocol::Queue> get(const protocol::ConversationRef& ref) const;
    Task<Result<void>> add(protocol::SendParams params);
    Task<Result<void>> edit(protocol::EditQueuedParams params);
    Result<void> hold(const protocol::HoldQueueParams& params);

    /// Replaces `passage` in memory. The rows are the caller's to change.
    void scrub(const QString& passage, const QString& replacement);

signals:
    void changed(const cere::protocol::Queue& queue);

private:
    void follow(const protocol::Conversation& ended);
    Task<> advance(QString conversation);
    /// Applies `change` unless the conversation has gone, and tells subscribers.
    void update(const QString& conversation, const std::function<void(protocol::Queue&)>& change);
    Task<Result<void>> store(QString conversation, std::function<void(sql::Connection&)> job);

    sql::Database& m_database;
    const Conversations& m_conversations;
    Turns& m_turns;
    Outbox& m_outbox;
    QHash<QString, protocol::Queue> m_queues;
    qint64 m_lastId = 0;
};

void serve(rpc::Server& server, Queues& queues);

} // namespace cere
