#pragma once

#include "base/sql/database.h"
#include "protocol/drafts.h"

namespace cere {

class Conversations;
namespace rpc {
class Server;
}

/// Text and files that the user has put in a message box and not sent.
class Drafts : public QObject {
    Q_OBJECT
public:
    Drafts(sql::Database& database, const Conversations& conversations);

    Task<Result<protocol::Draft>> get(protocol::ConversationRef ref);
    Task<Result<protocol::DraftChanged>> set(protocol::SetDraftParams params);
    Task<Result<protocol::Attachment>> attach(protocol::AttachParams params);
    Task<Result<void>> detach(protocol::DetachParams params);
    Task<Result<void>> moveAttachments(protocol::MoveAttachmentsParams params);

    /// Replaces `passage` in the drafts that are kept in memory alone.
    void scrub(const QString& passage, const QString& replacement);

signals:
    void changed(const cere::protocol::DraftChanged& change);

private:
    struct Key {
        QString conversation;
        bool temporary = false;
    };

    Result<Key> keyOf(const QString& conversation) const;
    /// The key of a draft that may have attachments.
    Result<QString> lastingKeyOf(const QString& conversation) const;

    sql::Database& m_database;
    const Conversations& m_conversations;
    QHash<QString, protocol::Draft> m_temporary;
    qint64 m_lastRevision = 0;
};

void serve(rpc::Server& server, Drafts& drafts);

} // namespace cere
