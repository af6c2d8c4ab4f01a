#pragma once

#include "base/sql/database.h"

namespace cere {

sql::Schema stateSchema();

/// Locks `directory` for as long as this process lives, and finishes a restore that was cut short.
Result<void> claimState(const QString& directory);

/// Opens `cere.sqlite` in `directory`, which this process then holds alone.
Result<std::unique_ptr<sql::Database>> openState(const QString& directory);

} // namespace cere
