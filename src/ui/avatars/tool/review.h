#pragma once

#include "ui/companion/puppet.h"

namespace cere::ui {

/// What an avatar that can be drawn does badly: missing parts, feet that slide, poses that leave the view.
QStringList flawsOf(Puppet& puppet);

/// Where the joints are half-way from one pose to the other.
Pose halfWay(const Pose& from, const Pose& to);

} // namespace cere::ui
