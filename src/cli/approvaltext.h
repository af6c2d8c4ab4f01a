#pragma once

#include "protocol/approvals.h"

namespace cere::cli {

/// Everything that a person needs to decide on `approval`, on several lines.
QString describe(const protocol::Approval& approval);

} // namespace cere::cli
