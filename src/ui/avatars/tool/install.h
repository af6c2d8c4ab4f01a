#pragma once

#include "avatars/pack.h"

namespace cere::ui {

/// Makes a checked pack one of the user's own, whole or not at all, and gives its id.
Result<QString> install(const avatars::Pack& pack, bool replace);

} // namespace cere::ui
