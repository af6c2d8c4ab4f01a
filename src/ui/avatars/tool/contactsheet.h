#pragma once

#include "ui/companion/puppet.h"

namespace cere::ui {

/// Every pose, the way to it and every expression; then the figure small, on dark, on light and in black.
/// For a sprite pet, every animation.
QImage contactSheet(Puppet& puppet);

/// Each of the cast in a pose, on a card in its own colours.
Result<QImage> castSheet();

} // namespace cere::ui
