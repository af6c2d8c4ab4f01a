#pragma once

#include "base/sql/database.h"
#include "broker/conversations/restraint.h"
#include "protocol/conversations.h"

namespace cere {

class Conversations;
class Providers;
class Turns;
namespace rpc {
class Server;
}

/// Sends messages with their attachments, and deletes the copies once the provider no longer needs them.
class Outbox : public QObject {
public:
    Outbox(sql::Database& database, const Conversations& conversations, Turns& turns,
           const Providers& providers);

    Task<Result<protocol::Message>> send(protocol::SendParams params,
                                         std::optional<Restraint> restraint = {});
    /// The attachments that `params` names, checked against its conversation. New files join the
    /// conversation's draft, so they have a holder if the message is refused.
    Task<Result<QList<protocol::Attachment>>> gather(protocol::SendParams params);
    /// Undoes that for a message that was refused.
    void abandon(const protocol::SendParams& params, const QList<protocol::Attachment>& gathered);

private:
    void releaseCopies(const protocol::Conversation& conversation, const protocol::Message& message);

    sql::Database& m_database;
    const Conversations& m_conversations;
    Turns& m_turns;
    const Providers& m_providers;
};

void serve(rpc::Server& server, Outbox& outbox);

} // namespace cere
