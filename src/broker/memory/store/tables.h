#pragma once

#include "base/sql/connection.h"
#include "protocol/memoryfacts.h"

#include <span>

/// The store is plain functions of one connection, which all run on the database's thread.
namespace cere::memory {

using sql::Connection;
using sql::Row;

inline constexpr qint32 applicationId = 0x4345524D; // "CERM"
std::span<const char* const> migrations();

/// An open bound on either clock.
inline constexpr qint64 always = std::numeric_limits<qint64>::min();
inline constexpr qint64 evermore = std::numeric_limits<qint64>::max();

/// Row numbers come again after a restore, so nothing outside the file ever names one.
QString newUuid();
qint64 now();

template <class Enum>
qint64 stored(Enum value) {
    return static_cast<qint64>(value);
}

/// A list as a value for `json_each()`.
QString asJson(const QList<qint64>& rows);
QString asJson(const QStringList& texts);
QList<qint64> integers(Connection& db, const char* sql, std::initializer_list<sql::Value> values = {});
QStringList texts(Connection& db, const char* sql, std::initializer_list<sql::Value> values = {});

/// 0 if the project has no memory.
qint64 findScope(Connection& db, const QString& project);
qint64 latestRevision(Connection& db);

/// One transaction and one revision.
struct Change {
    Connection& db;
    qint64 revision = 0;

    qint64 scope(const QString& project) const;
};

/// Runs `job` as one change. If it fails, nothing of it remains.
Result<void> commit(Connection& db, const char* kind, const std::function<Result<void>(const Change&)>& job);

/// Like `commit()`, for a job with a result.
template <class Job, class Outcome = std::invoke_result_t<Job, const Change&>>
Outcome change(Connection& db, const char* kind, const Job& job) {
    Outcome outcome;
    const auto done = commit(db, kind, [&](const Change& each) {
        outcome = job(each);
        return outcome ? Result<void>{} : fail(outcome.error());
    });
    return done ? outcome : fail(done.error());
}

} // namespace cere::memory
