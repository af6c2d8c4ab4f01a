#pragma once

#include "ui/companion/rig.h"

namespace cere::ui {

/// The shape of her mouth while her voice plays.
enum class Lips { Silent, Shut, Parted, Wide };

Lips lipsFor(std::optional<double> speech);
void shapeMouth(const Rig& rig, Pose& pose, Lips lips);

} // namespace cere::ui
