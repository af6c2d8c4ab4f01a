#pragma once

#include "base/async.h"
#include "broker/memory/store/observations.h"

namespace cere {
class Settings;
class Telemetry;
} // namespace cere

namespace cere::memory {

/// Where in `project` the user is working, by the collectors that are on. They look once, when asked, and see
/// only a folder and its branch.
Task<std::optional<Place>> collectPlace(const Settings* settings, Telemetry* telemetry, QString project);

} // namespace cere::memory
