#pragma once

#include "base/async.h"

namespace cere::rpc {

/// Has systemd start a user unit that was installed with this program, in this program's environment. Gives
/// false where there is no such unit or no systemd, for a profile of its own, and if the start fails.
Task<bool> startUserUnit(QString unit, QString environmentFile, std::chrono::milliseconds limit);

} // namespace cere::rpc
