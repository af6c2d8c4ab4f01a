#pragma once

#include "protocol/maintenance.h"

#include <QDir>

/// The profiles that restores have replaced.
namespace cere::maintenance {

Result<QDir> findKept(const QDir& state, const QString& name);
QJsonValue listKept(const QDir& state);
Result<void> removeKept(const QDir& state, const QString& name);

/// Takes out of each of them what has been deleted or forgotten since, and `passages` wherever they stand.
/// Doing so again changes nothing.
Result<void> cleanKept(const QDir& state, const QStringList& passages);

} // namespace cere::maintenance
