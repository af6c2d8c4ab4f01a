#pragma once

#include "broker/conversations/scrubber.h"

/// The scrubber's work on one database, which may also be a kept profile's or a backup's.
namespace cere::scrubbing {

void scrubRows(sql::Connection& connection, const QList<Scrub>& scrubs);
QString titleWithout(QString title, const QString& passage);

bool isPurgeDue(sql::Connection& connection);
/// Deleting leaves words in the index's older segments, stale copies of rows in pages that were rebalanced,
/// and old pages in the log. Gives false if a reader kept the log from being emptied.
bool purgeFiles(sql::Connection& connection);

} // namespace cere::scrubbing
