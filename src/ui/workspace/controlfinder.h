#pragma once

#include "protocol/controls.h"

namespace cere::ui {

/// Everything with a name, a label or a tab stop that can be seen in any window, from back to front.
QList<protocol::Control> visibleControls();

} // namespace cere::ui
