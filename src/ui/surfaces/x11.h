#pragma once

namespace cere::ui {

/// Whether the active window of the X server fills its screen.
bool x11ShowsFullscreen();

} // namespace cere::ui
