#pragma once

#include "ui/companion/rig.h"

namespace cere::ui {

/// The shape of her mouth while her voice plays.
enum class Mouth { Silent, Shut, Parted, Wide };

Mouth mouthFor(std::optional<double> speech);
void shapeMouth(const Rig& rig, Pose& pose, Mouth shape);

} // namespace cere::ui
