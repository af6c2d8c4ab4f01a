#pragma once

#include "broker/storage/autosave.h"
#include "protocol/library.h"

namespace cere {

class Conversations;
namespace rpc {
class Server;
}

/// Finds conversations by their titles, their questions and replies, their bookmarks and their projects.
class Search : public QObject {
public:
    Search(sql::Database& database, Autosave& autosave, const Conversations& conversations);

    Task<Result<QList<protocol::Match>>> find(protocol::SearchParams params);
    Task<Result<QList<protocol::Match>>> bookmarks();
    QList<QString> projects() const;

    /// Indexes what has been stored since the last time, a slice at a time so that other work gets its turn.
    void catchUp() { indexInSlices(); }

private:
    Task<> indexInSlices();
    QList<protocol::Match> withTitles(QList<protocol::Match> matches) const;

    sql::Database& m_database;
    Autosave& m_autosave;
    const Conversations& m_conversations;
    bool m_indexing = false;
};

void serve(rpc::Server& server, Search& search);

} // namespace cere
