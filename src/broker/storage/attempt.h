#pragma once

#include "base/sql/database.h"

namespace cere {

/// Runs `job` in one transaction. It may refuse, as long as it has written nothing by then.
template <class T>
// NOLINTNEXTLINE(*-coroutine-parameters): `database` is not used after the first suspension.
Task<Result<T>> attempt(sql::Database& database, std::function<Result<T>(sql::Connection&)> job) {
    const auto outcome = std::make_shared<Result<T>>();
    const std::function<void(sql::Connection&)> write = [outcome, job](sql::Connection& connection) {
        *outcome = job(connection);
    };
    const auto written = co_await database.write(write);
    co_return written ? *outcome : fail(written.error());
}

} // namespace cere
