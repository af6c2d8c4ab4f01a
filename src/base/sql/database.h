#pragma once

#include "base/async.h"
#include "base/sql/connection.h"

#include <span>

namespace cere::sql {

struct Schema {
    qint32 applicationId;
    /// Scripts in order; a file's version is the number that have run. A released script never changes.
    std::span<const char* const> migrations;
};

/// A database file with one connection, on a thread of its own. Jobs run in the order they were given, and
/// their results come back in that order.
class Database {
public:
    /// Opens and migrates the file. One that is damaged, foreign or from a newer Cere is left untouched.
    static Result<std::unique_ptr<Database>> open(const QString& path, const Schema& schema);

    /// Runs `job(Connection&)` off the event loop. It must own everything that it uses.
    template <class Job, class T = std::invoke_result_t<Job, Connection&>>
    Promise<Result<T>> run(Job job) {
        return offThread([this, job = std::move(job)] { return attempt(job); }, m_thread);
    }

    /// Like `run()`, in one transaction. A success is on the disk.
    template <class Job>
    Promise<Result<void>> write(Job job) {
        return run([job = std::move(job)](Connection& connection) {
            connection.transact([&] { job(connection); });
        });
    }

    /// Runs `job` on the calling thread and waits. For start-up, before the event loop runs.
    template <class Job>
    auto runNow(const Job& job) {
        m_thread.waitForDone();
        return attempt(job);
    }

private:
    explicit Database(std::unique_ptr<Connection> connection);

    template <class Job, class T = std::invoke_result_t<Job, Connection&>>
    Result<T> attempt(const Job& job) {
        Result<T> result;
        if constexpr (std::is_void_v<T>)
            job(*m_connection);
        else
            result = job(*m_connection);
        if (auto error = m_connection->takeError())
            return fail(std::move(*error));
        return result;
    }

    std::unique_ptr<Connection> m_connection;
    QThreadPool m_thread; ///< Last, so that it finishes its jobs while the rest still stands.
};

} // namespace cere::sql
