#pragma once

#include "protocol/memory.h"

namespace cere::memory {

/// What was recalled, as delimited text for a model. No item can end the block or begin a line of its own.
/// It is empty if there are no items.
QString packetOf(const protocol::Recollection& recalled);

} // namespace cere::memory
