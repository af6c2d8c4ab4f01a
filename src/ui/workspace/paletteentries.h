#pragma once

namespace cere::ui {

struct ViewModels;

/// Puts the windows' own actions, the open conversation's, and every setting in the palette.
void mountPaletteEntries(ViewModels& models);

} // namespace cere::ui
