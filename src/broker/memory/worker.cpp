#include "broker/memory/worker.h"

namespace cere::memory {

void Worker::wake() {
    m_isWanted = true;
    if (!m_isWorking)
        work();
}

void Worker::nudge() {
    if (m_rest.hasExpired())
        wake();
}

Task<> Worker::work() {
    m_isWorking = true;
    m_retry.stop();
    Result<bool> outcome;
    do {
        m_isWanted = false;
        outcome = co_await step();
        const bool wasWithdrawn = !outcome && outcome.error().code == ErrorCode::Cancelled;
        const auto problem = outcome || wasWithdrawn ? QString{} : outcome.error().message;
        if (std::exchange(m_problem, problem) != problem || outcome.value_or(false))
            emit progressed();
        outcome = wasWithdrawn ? true : outcome;
    } while (m_isWanted || outcome.value_or(false));
    m_isWorking = false;

    m_rest.setRemainingTime(outcome ? 0s : m_retryDelay);
    if (!outcome && persists()) {
        m_retry.disconnect();
        m_retry.setSingleShot(true);
        m_retry.callOnTimeout(this, &Worker::wake);
        m_retry.start(m_retryDelay);
    }
    m_retryDelay = outcome ? 1s : std::min<std::chrono::seconds>(2 * m_retryDelay, persists() ? 300s : 20s);
}

} // namespace cere::memory
