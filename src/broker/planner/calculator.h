#pragma once

#include "base/result.h"

namespace cere::planner {

/// Works out a sum such as "2 * (3 + 4)", or a conversion such as "5 km to miles".
Result<QString> calculate(const QString& typed);

} // namespace cere::planner
