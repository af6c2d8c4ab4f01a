#pragma once

#include "protocol/rpc/declarations.h"

#include <sys/types.h>

namespace cere::rpc {

struct Origin {
    Caller caller = Caller::Agent;
    pid_t keeper = 0; ///< The keeper that an agent's process runs under, if it is known.
};

/// Whether a process is an agent's. Agents and saved scripts run under a keeper, which adopts orphans, so
/// none can shed that ancestor. A keeper above this program too does not count: an agent may run a Cere of
/// its own.
Origin classify(pid_t pid);

} // namespace cere::rpc
