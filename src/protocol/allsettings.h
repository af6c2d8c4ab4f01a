#pragma once

#include "protocol/settingspec.h"

namespace cere::settings {

/// Every setting, in the order in which they are shown.
const QList<AnySetting>& all();

} // namespace cere::settings
