#pragma once

#include "base/sql/database.h"
#include "protocol/conversations.h"

namespace cere {

class Conversations;
namespace rpc {
class Server;
}

/// Text that the user has typed and not sent.
class Drafts {
public:
    Drafts(sql::Database& database, const Conversations& conversations)
        : m_database(database), m_conversations(conversations) {}

    Task<Result<protocol::Draft>> get(protocol::ConversationRef ref);
    Task<Result<void>> set(protocol::Draft draft);

private:
    Result<QString> keyOf(const QString& conversation) const;

    sql::Database& m_database;
    const Conversations& m_conversations;
};

void serve(rpc::Server& server, Drafts& drafts);

} // namespace cere
