#pragma once

#include "broker/web/page/node.h"

namespace cere::page {

/// What a reader came for, as light Markdown: no scripts, navigation or hidden text.
QString proseOf(const Node& root);

} // namespace cere::page
