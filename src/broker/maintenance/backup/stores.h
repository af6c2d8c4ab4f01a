#pragma once

#include "base/sql/database.h"
#include "broker/memory/store/registry.h"
#include "protocol/maintenance.h"

#include <QDir>

/// The databases of a profile that no broker has open, and which of their tables go where.
namespace cere::maintenance {

using Job = std::function<void(sql::Connection&)>;

QString statePath(const QDir& profile);
QString memoryPath(const QDir& profile);
QString registryPath(const QDir& profile);

/// Opens and migrates the database, runs `job`, and closes it.
Result<void> withState(const QDir& profile, const Job& job);
/// Does nothing if the profile has no memory.
Result<void> withMemory(const QDir& profile, const Job& job);
/// Like `withMemory()`, once every erasure of `state` has been applied. What is erased is then purged.
Result<void> withErasures(const QDir& profile, const QDir& state,
                          const std::function<Result<void>(sql::Connection&, const memory::Registry&)>& job);

/// Copies one consistent state of a database that may be in use.
Result<void> snapshot(const QString& from, const QString& to, const OnProgress& onProgress);
/// The first column of a query on a database that may be in use. Empty if it cannot be read.
QStringList peek(const QString& path, const char* sql);

/// Empties every table that a backup does not carry. A table that nobody has listed is one of those.
void keepOnlyCarried(sql::Connection& connection);
/// Starts the database afresh, with no conversation or attachment, and with or without notes and capsules.
Result<void> dropConversations(const QDir& profile, bool keepsNotes);
/// Copies in what belongs to this computer, such as settings, scripts and timers, but no grant.
void takeLocalTables(sql::Connection& connection, const QDir& state);

/// Takes the scratch folder, empty, for as long as this process lives.
Result<QDir> claimScratch(const QDir& state);

} // namespace cere::maintenance
