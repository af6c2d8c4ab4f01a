#pragma once

#include "base/async.h"
#include "broker/desktop/desktopentries.h"

#include <QFileInfo>

/// Starts applications and opens files, through GLib's `gio`. Nothing is cached.
namespace cere::desktop {

Task<QList<protocol::Application>> applications();
Task<Result<DesktopEntry>> findApplication(QString idOrName);
Task<Result<void>> launch(DesktopEntry entry);

/// The canonical path of something that exists. `given` may be a `file:` address, or relative to `project`.
Result<QString> resolvePath(const QString& given, const QString& project = {});
/// Whether opening it may well run it.
bool mayRun(const QFileInfo& file);
Task<Result<void>> open(QString path);

} // namespace cere::desktop
