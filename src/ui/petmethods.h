#pragma once

#include "protocol/rpc/server.h"
#include "ui/desktop.h"

namespace cere::ui {

/// Serves `protocol/pet.h`.
void servePet(rpc::Server& server, Desktop& desktop);

} // namespace cere::ui
