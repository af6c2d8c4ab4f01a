#pragma once

#include "protocol/rpc/declarations.h"

#include <sys/types.h>

namespace cere::rpc {

/// Whether a process is an agent's. Agents run under a keeper, which adopts orphans, so none can shed that
/// ancestor. A keeper above this program too does not count: an agent may run a Cere of its own.
Caller classify(pid_t pid);

} // namespace cere::rpc
