#pragma once

#include "protocol/permissions.h"

/// How the windows, the command line and a model's errors all put the gate's terms.
namespace cere::protocol {

QString labelOf(Category category);
/// A few words, such as "Asks first".
QString labelOf(Basis basis);
/// What a power session gives.
QString labelOf(const Lease& lease);
/// Such as "12 min" or "3 h 5 min", rounded up.
QString timeLeft(qint64 expiresAt);

} // namespace cere::protocol
