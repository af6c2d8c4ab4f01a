#pragma once

#include "avatars/pack.h"

namespace cere::ui {

/// The one avatar in a ZIP file, at whatever depth it lies. Only its two files are unpacked, and into memory.
Result<avatars::Pack> readArchive(const QString& path);

} // namespace cere::ui
