#pragma once

#include "broker/desktop/desk.h"

namespace cere {
class ToolRegistry;
}

namespace cere::desktop {

/// Gives every desktop control to models and agents, behind the gate.
void addTools(ToolRegistry& tools, Desk& desk);

} // namespace cere::desktop
