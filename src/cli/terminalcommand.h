#pragma once

#include <span>

namespace cere::cli {

/// Whether the program's `arguments` are `cere terminal codex|claude …`, which no parser may touch.
bool isTerminalLaunch(std::span<char*> arguments);
/// Links the agent to the broker, and then becomes it. So its terminal, signals and exit code are its own.
/// Returns only if it cannot be started.
int becomeAgent(std::span<char*> arguments);

} // namespace cere::cli
