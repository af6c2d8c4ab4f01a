#pragma once

#include "protocol/approvals.h"

namespace cere::cli {

/// Everything that the user needs to decide, for a terminal. A form's questions are left out.
QString describe(const protocol::Approval& approval);
/// With its numbered options, and what kind of answer it takes.
QString describe(const protocol::Question& question);
/// The request with all its questions, and the commands that answer it.
QString describeWithCommands(const protocol::Approval& approval);

} // namespace cere::cli
