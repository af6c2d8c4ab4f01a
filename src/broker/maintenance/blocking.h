#pragma once

#include "base/async.h"

namespace cere::maintenance {

/// This program does one thing at a time, so it simply waits.
template <class T>
T blockOn(const Promise<T>& promise) {
    while (!promise.isResolved())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return promise.await_resume();
}

template <class T>
T blockOn(Task<T> task) {
    const Promise<T> outcome;
    resolveWith(outcome, std::move(task));
    return blockOn(outcome);
}

} // namespace cere::maintenance
