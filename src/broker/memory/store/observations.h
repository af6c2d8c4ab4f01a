#pragma once

#include "broker/memory/store/tables.h"

namespace cere::memory {

/// Something that was said. Its text never changes.
struct Observation {
    protocol::MemoryKind kind = protocol::MemoryKind::Note;
    protocol::SourceRole role = protocol::SourceRole::User;
    QString text;
    QString speaker;
    QString source;
    qint64 time = 0;
    qint64 turn = 0;
    qint64 message = 0;
    bool localOnly = false;
};

/// Where a collector saw the work.
struct Place {
    QString folder;
    QString branch;
};

/// A conversation's episode; or a new one, if `conversation` is empty.
qint64 episodeFor(const Change& change, qint64 scope, const QString& conversation = {});
/// Gives the new row. Text with a credential of a known form in it is kept local.
qint64 observe(const Change& change, qint64 scope, qint64 episode, const Observation& observation);

/// A note that a model saves names its conversation as its source.
Result<protocol::MemoryItem> saveNote(Connection& db, const QString& project, Observation note);

/// Stores messages of one conversation as passages, unless it has them already.
Result<void> capture(Connection& db, const QString& project, const QString& conversation,
                     const QList<Observation>& messages);
void notePlace(Connection& db, const QString& conversation, const Place& place);

/// Pieces of `text`, cut between paragraphs, lines or sentences where it can.
QStringList splitIntoPassages(QStringView text);

/// 0 if the scope has no such observation.
qint64 findObservation(Connection& db, qint64 scope, const QString& id);
std::optional<protocol::MemoryItem> readObservation(Connection& db, qint64 row);
protocol::MemoryPage listObservations(Connection& db, const protocol::MemoryListParams& params);

} // namespace cere::memory
