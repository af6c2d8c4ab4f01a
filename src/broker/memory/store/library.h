#pragma once

#include "broker/memory/search/ranking.h"
#include "broker/memory/store/vectors.h"

#include <list>

namespace cere::memory {

struct Question {
    QString project;
    QString text;
    qint64 limit = 8;
    bool includesLocal = true;
    bool unprompted = false;
    bool excerpts = false; ///< Of a long item, only the part that bears on the question is given.
    /// The asker's conversation, and how many of its last passages the asker has before it anyway.
    QString conversation;
    qint64 inView = 0;
    std::optional<Embedding> embedding;
    /// Pointers from projections. Each is checked here.
    QStringList suggestedPassages;
    QStringList suggestedFacts;
};

/// The indexes of the projects that were last asked about. Each catches up with the store when it is used.
class Library {
public:
    protocol::Recollection recall(Connection& db, const Question& question);
    const PassageIndex& passagesOf(Connection& db, qint64 scope) { return shelfOf(db, scope).passages; }
    /// Needed after anything but an addition.
    void clear();

private:
    struct Shelf {
        qint64 scope = 0;
        PassageIndex passages;
        WordScores scores;
        std::optional<VectorIndex> vectors;
        QString digest;
        size_t sampledAt = 0; ///< How many vectors there were when their sample was drawn.
        qint64 lastVector = 0;
    };

    Shelf& shelfOf(Connection& db, qint64 scope);
    static const VectorIndex* vectorsOf(Connection& db, Shelf& shelf, const QString& digest);

    std::list<Shelf> m_shelves; ///< The last used first.
};

/// Hands freed memory back to the system, which malloc does not do by itself for a thread's heap.
void trimHeap();

} // namespace cere::memory
