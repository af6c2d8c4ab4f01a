#pragma once

#include "base/sql/database.h"
#include "broker/conversations/turn.h"

namespace cere {

class Drafts;
class Queues;

struct Scrub {
    qint64 message = 0;             ///< 0 for wherever `passage` stands: messages, titles, drafts and queues.
    QString passage;                ///< Empty for the whole of `message`.
    std::optional<QString> project; ///< With no `message`: other projects' messages and titles are spared.
};

/// Takes text out of conversations, and then out of the database's files.
class Scrubber : public QObject {
    Q_OBJECT
public:
    /// Finishes a purge that a crash or a full disk has left undone.
    Scrubber(sql::Database& database, const TurnRecords& records, Drafts& drafts, Queues& queues);

    /// Puts "[forgotten]" in each one's place. Doing so again changes nothing.
    Task<Result<void>> scrub(QList<Scrub> scrubs);
    /// Rewrites the files without what has been deleted or scrubbed. It costs nothing if there is none,
    /// unless `always`, which is for text that was deleted from another feature's tables.
    Task<Result<void>> purge(bool always = false);

signals:
    void rewritten(const cere::rpc::Nothing&);

private:
    void scrubTitles(const QList<Scrub>& scrubs, const QHash<qint64, protocol::Message>& origins);
    void scrubMemory(const QList<Scrub>& scrubs);

    sql::Database& m_database;
    TurnRecords m_records;
    Drafts& m_drafts;
    Queues& m_queues;
};

} // namespace cere
