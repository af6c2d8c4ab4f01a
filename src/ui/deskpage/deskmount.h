#pragma once

#include "ui/link/brokerlink.h"
#include "ui/link/extensions.h"
#include "ui/surfaces/surfaces.h"

namespace cere::ui {

/// Adds the Desktop page, Settings > Saved scripts and their palette entries. A timer that no notification
/// service has announced is shown at the top of the screen.
void mountDesk(Extensions& extensions, BrokerLink& link, Surfaces& surfaces,
               std::function<QString()> openConversation);

} // namespace cere::ui
