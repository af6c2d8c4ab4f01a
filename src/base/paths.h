#pragma once

#include "base/result.h"

namespace cere::paths {

/// What is kept: `CERE_STATE_DIR`, else `$XDG_STATE_HOME/cere`.
QString stateDirectory();
/// Sockets and locks: `CERE_RUNTIME_DIR`, else `$XDG_RUNTIME_DIR/cere`.
QString runtimeDirectory();
/// One of Cere's own programs, which all lie in one folder.
QString siblingProgram(const QString& name);

/// Creates `path` if need be, and closes it to other users.
Result<void> makePrivateDirectory(const QString& path);

/// Turns a leading `~` into the home folder.
QString expandHome(const QString& path);
/// The reverse, for display.
QString abbreviateHome(const QString& path);

/// The canonical path of a folder that was named as a project. Blank stays empty.
Result<QString> projectFolder(const QString& given);

} // namespace cere::paths
