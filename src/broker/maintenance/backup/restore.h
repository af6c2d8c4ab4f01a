#pragma once

#include "protocol/maintenance.h"

#include <QDir>

namespace cere::maintenance {

/// Says what restoring `file` would replace, and changes nothing.
Result<QJsonValue> previewRestore(const QDir& state, const QString& file);

/// `reviewed`, if given, is the preview's `review`, which must still hold. `takeOver` stops the broker and
/// locks the state folder; it is called only once the whole backup has passed its checks.
Result<QJsonValue> restoreBackup(const QDir& state, const QString& file, const QString& reviewed,
                                 const std::function<Result<void>()>& takeOver, const OnProgress& onProgress);

} // namespace cere::maintenance
