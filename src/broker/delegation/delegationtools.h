#pragma once

#include "broker/delegation/delegation.h"

namespace cere {

class ToolRegistry;

void addTools(ToolRegistry& tools, Delegation& delegation);

} // namespace cere
