#pragma once

#include "compositor/compositor.h"

namespace cere::compositor {

/// `folder` holds the instance's two sockets.
std::unique_ptr<Compositor> makeHyprland(const QString& folder);

} // namespace cere::compositor
