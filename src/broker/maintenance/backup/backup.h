#pragma once

#include "protocol/maintenance.h"

#include <QDir>

namespace cere::maintenance {

/// Writes `profile`, which is the state folder or a kept profile, to `file`. The broker may be at work.
Result<QJsonValue> createBackup(const QDir& state, const QDir& profile, const QString& file,
                                bool includesConversations, const OnProgress& onProgress);

} // namespace cere::maintenance
