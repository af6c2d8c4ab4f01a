#pragma once

#include "broker/providers/provider.h"

namespace cere {

class Settings;

/// Claude Code, through its stream-json mode.
std::unique_ptr<Provider> makeClaude(const Settings& settings);

} // namespace cere
