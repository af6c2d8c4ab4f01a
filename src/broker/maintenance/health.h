#pragma once

#include <QJsonValue>

namespace cere::maintenance {

/// Gives `findings`, worst first, and `diagnostics`: a text that holds only allowlisted values.
QJsonValue checkHealth();

} // namespace cere::maintenance
