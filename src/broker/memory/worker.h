#pragma once

#include "broker/memory/vault.h"

#include <QDeadlineTimer>

namespace cere::memory {

/// Work that follows the store in the background, a step at a time. It never polls.
class Worker : public QObject {
    Q_OBJECT
public:
    /// Works until nothing is left or a step fails.
    void wake();
    /// Like `wake()`, unless it failed a moment ago.
    void nudge();
    /// Why the last step failed. Empty if it did not.
    const QString& problem() const { return m_problem; }

signals:
    void progressed();

protected:
    /// Gives whether there may be more to do.
    virtual Task<Result<bool>> step() = 0;
    /// Whether a failure is tried again by the clock, and not only when something else happens.
    virtual bool persists() const { return false; }

private:
    Task<> work();

    bool m_isWorking = false;
    bool m_isWanted = false;
    QString m_problem;
    QDeadlineTimer m_rest;
    std::chrono::seconds m_retryDelay = 1s;
    QTimer m_retry;
};

} // namespace cere::memory
