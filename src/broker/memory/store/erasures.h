#pragma once

#include "broker/memory/store/registry.h"
#include "broker/memory/store/tables.h"

#include <QDeadlineTimer>

/// Forgetting, step by step. Each step can be repeated, so a kill between any two loses nothing.
namespace cere::memory {

class PassageIndex;

/// Shorter text, such as "ok", is erased only where it was said, and not wherever it occurs.
inline constexpr qsizetype shortestCopy = 12;

/// Rows of one scope.
struct Records {
    QSet<qint64> observations;
    QSet<qint64> claims;
};

/// Fails if an id names nothing in the project.
Result<Records> findTargets(Connection& db, const protocol::MemoryTargets& targets);
/// Adds what cannot outlive them: a fact's passages, replies that cite a record, and facts left with no
/// witness. With an index, also passages that repeat one.
Result<Records> withDependants(Connection& db, Records records, const PassageIndex* index,
                               QDeadlineTimer deadline = QDeadlineTimer::Forever);
protocol::ForgetPreview previewOf(Connection& db, const Records& records);
/// Captured passages from before `time` that no accepted fact quotes, with the candidates that rest on them.
Records expiredBefore(Connection& db, qint64 time);
/// A conversation's passages, with the facts that rest on them alone.
Records capturedFrom(Connection& db, const QStringList& conversations);

/// Writes the ids to the registry, and then takes the records out of the store. Gives the erasure's id.
/// What has `expired` is left in the chat history.
Result<QString> erase(Connection& db, const Registry& registry, const Records& records, bool expired);
/// Makes the store and the registry agree, whichever of them is older.
Result<void> replay(Connection& db, const Registry& registry);

/// Text that is still to be taken out of the chat history.
struct Remnant {
    QString project;
    QString evidence;
    qint64 message = 0; ///< The one that it came from, if any.
    QString text;       ///< Empty for a fact.
};
struct PurgeWork {
    qint64 through = 0; ///< The last erasure that it covers; 0 if there is nothing to do.
    QList<Remnant> remnants;
};
PurgeWork pendingPurge(Connection& db);
/// For when the chat history is clean: drops that text too, and rewrites the files without it.
Result<void> purge(Connection& db, const Registry& registry, qint64 through);

/// The latest erasures, or the one with `id`.
QList<protocol::Erasure> listErasures(Connection& db, const QString& id = {});

} // namespace cere::memory
