#pragma once

#include "broker/telemetry/observations.h"
#include "protocol/telemetry.h"

namespace cere::telemetry {

inline constexpr qsizetype reportLimit = 600;

/// The block for a model, of at most `reportLimit` UTF-16 units. Empty if nothing is known.
QString reportOf(const Situation& situation, Clock::time_point now);

protocol::ShellFailure failureOf(const Command& command);

} // namespace cere::telemetry
