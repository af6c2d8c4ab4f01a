#pragma once

#include "base/result.h"

#include <QCoreApplication>
#include <QCoroTask>
#include <QThreadPool>
#include <QTimer>

#include <coroutine>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

namespace cere {

template <class T = void>
using Task = QCoro::Task<T>;

/// A value that arrives later. Copies share it, the first `resolve()` wins, and anyone may `co_await` it.
///
/// Waiters resume inside `resolve()`, not from the event loop. So a reply is always handled before the
/// messages that followed it on the same stream, and `resolve()` should be the last thing a caller does.
template <class T>
class Promise {
public:
    void resolve(T value) const {
        const auto state = m_state; // A waiter may destroy this copy.
        if (state->value)
            return;
        state->value = std::move(value);
        state->deadline.reset();
        for (const auto waiter : std::exchange(state->waiters, {}))
            waiter.resume();
    }

    /// Resolves with `fallback` unless something else does so within `delay`.
    void resolveAfter(std::chrono::milliseconds delay, T fallback) const {
        if (isResolved())
            return;
        m_state->deadline.reset(new QTimer);
        m_state->deadline->setSingleShot(true);
        m_state->deadline->callOnTimeout(
            [self = *this, fallback = std::move(fallback)] { self.resolve(fallback); });
        m_state->deadline->start(delay);
    }

    bool isResolved() const { return m_state->value.has_value(); }

    bool await_ready() const noexcept { return isResolved(); }
    void await_suspend(std::coroutine_handle<> waiter) const { m_state->waiters.push_back(waiter); }
    T await_resume() const { return *m_state->value; } // NOLINT(bugprone-unchecked-optional-access)

private:
    struct StopTimer {
        void operator()(QTimer* timer) const {
            timer->stop();
            timer->deleteLater();
        }
    };
    struct State {
        std::optional<T> value;
        std::vector<std::coroutine_handle<>> waiters;
        std::unique_ptr<QTimer, StopTimer> deadline;
    };

    std::shared_ptr<State> m_state = std::make_shared<State>();
};

/// Waits for `delay`. Gives false if it was stopped first.
Task<bool> sleepFor(std::chrono::milliseconds delay, std::stop_token stop = {});

/// Waits for every task, and gives whether all of them gave true.
Task<bool> allSucceed(std::vector<Task<bool>> tasks);

/// Resolves `promise` with the result of `task`, unless something else has by then.
template <class T, class Wider>
Task<> resolveWith(Promise<Wider> promise, Task<T> task) {
    promise.resolve(co_await task);
}

/// Gives the result of `task`, or `fallback` once `limit` has passed. The task itself runs on.
template <class T>
Promise<T> within(std::chrono::milliseconds limit, Task<T> task, T fallback) {
    const Promise<T> first;
    first.resolveAfter(limit, std::move(fallback));
    resolveWith(first, std::move(task));
    return first;
}

/// Gives the result of `task`, or nothing as soon as a stop is requested. The task itself runs on.
template <class T>
Task<std::optional<T>> untilStopped(std::stop_token stop, Task<T> task) {
    const Promise<std::optional<T>> first;
    const std::stop_callback onStop{stop, [first] { first.resolveAfter(0ms, std::nullopt); }};
    resolveWith(first, std::move(task));
    co_return co_await first;
}

/// Runs `job` on `pool` and resumes on the main thread. The job must own everything that it uses.
template <class Job, class T = std::invoke_result_t<Job>>
Promise<T> offThread(Job job, QThreadPool& pool = *QThreadPool::globalInstance()) {
    const Promise<T> done;
    pool.start([done, job = std::move(job)] {
        QMetaObject::invokeMethod(
            QCoreApplication::instance(),
            [done, result = job()]() mutable { done.resolve(std::move(result)); }, Qt::QueuedConnection);
    });
    return done;
}

} // namespace cere
