#pragma once

#include "ui/surfaces/surfaces.h"

namespace cere::ui {

/// Null if the compositor, or this build, has no layer shell.
std::unique_ptr<Surfaces> makeLayerShellSurfaces();

} // namespace cere::ui
