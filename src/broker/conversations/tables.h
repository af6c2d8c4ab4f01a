#pragma once

#include "base/sql/connection.h"
#include "protocol/conversations.h"

namespace cere {

struct ConversationRecord {
    protocol::Conversation summary;
    QJsonObject memo; ///< The provider's own notes, such as its id for the conversation. No client sees them.
};

/// Up to `limit` messages before or after the id `from`.
struct Stretch {
    qint64 from = 0;
    qint64 limit = 0;
    bool forwards = false;
};

/// The SQL of conversations and messages. These run on the database's thread.
namespace tables {

QList<ConversationRecord> conversations(sql::Connection& connection);
/// Does nothing for a temporary conversation.
void save(sql::Connection& connection, const ConversationRecord& record);
/// Its text is still in the files until they are purged.
void removeConversation(sql::Connection& connection, const QString& id);

qint64 lastMessageId(sql::Connection& connection);
/// A page ends at `limit` messages or a few megabytes. An unfinished message comes without its text.
protocol::MessagePage messages(sql::Connection& connection, const QString& conversation,
                               const Stretch& stretch);
/// Stores a finished message whole.
void save(sql::Connection& connection, const protocol::Message& message);
/// Stores an unfinished message, whose `text` is only the piece that begins at `start`.
void savePiece(sql::Connection& connection, const protocol::Message& message, qint64 start);

/// Marks whatever was running when the broker last ended as interrupted, and keeps its text.
void markInterrupted(sql::Connection& connection);

} // namespace tables
} // namespace cere
