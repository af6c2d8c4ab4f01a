#pragma once

#include "base/result.h"

namespace cere::planner {

struct Quantity {
    double amount = 0;
    QString unit;
};

/// A name that fits several units is read by the other unit's kind, and is refused if that does not settle
/// it.
Result<Quantity> convert(double amount, const QString& from, const QString& to);

} // namespace cere::planner
