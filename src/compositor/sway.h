#pragma once

#include "compositor/compositor.h"

namespace cere::compositor {

std::unique_ptr<Compositor> makeSway(const QString& socketPath);

} // namespace cere::compositor
