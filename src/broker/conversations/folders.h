#pragma once

#include "base/sql/database.h"
#include "protocol/library.h"

namespace cere {

class Conversations;
namespace rpc {
class Server;
}

/// The folders that conversations are filed in. A folder changes nothing about a conversation's project.
class Folders : public QObject {
    Q_OBJECT
public:
    Folders(sql::Database& database, Conversations& conversations)
        : m_database(database), m_conversations(conversations) {}

    Result<void> load();

    QList<protocol::Folder> all() const { return m_all; }
    Result<protocol::Folder> find(const QString& given) const { return protocol::folderNamed(m_all, given); }
    Task<Result<protocol::Folder>> save(protocol::SaveFolderParams params);
    Task<Result<void>> remove(protocol::FolderRef ref);

signals:
    void changed(const QList<cere::protocol::Folder>& folders);

private:
    /// Runs `change`, and takes the folders from the disk again.
    Task<Result<void>> apply(std::function<void(sql::Connection&)> change);

    sql::Database& m_database;
    Conversations& m_conversations;
    QList<protocol::Folder> m_all;
};

void serve(rpc::Server& server, Folders& folders);

} // namespace cere
