#pragma once

#include "broker/providers/provider.h"

namespace cere {

class Settings;

/// AntiGravity's `agy`: through ACP in the versions that offer it, and in print mode before them.
std::unique_ptr<Provider> makeAntigravity(const Settings& settings);

} // namespace cere
