#pragma once

#include "broker/providers/provider.h"

namespace cere {

class Settings;

/// Codex, through `codex app-server`.
std::unique_ptr<Provider> makeCodex(const Settings& settings);

} // namespace cere
