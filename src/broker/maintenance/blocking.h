#pragma once

#include "base/async.h"

namespace cere::maintenance {

/// This program does one thing at a time, so it simply waits.
template <class T>
T waitFor(const Promise<T>& promise) {
    while (!promise.isResolved())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return promise.await_resume();
}

template <class T>
T waitFor(Task<T> task) {
    const Promise<T> outcome;
    resolveWith(outcome, std::move(task));
    return waitFor(outcome);
}

} // namespace cere::maintenance
