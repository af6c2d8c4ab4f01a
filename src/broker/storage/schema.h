#pragma once

#include "base/sql/database.h"

namespace cere {

/// Opens `cere.sqlite` in `directory`, which this process then holds alone.
Result<std::unique_ptr<sql::Database>> openState(const QString& directory);

} // namespace cere
