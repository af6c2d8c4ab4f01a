#include "broker/storage/autosave.h"

#include "broker/storage/problems.h"

namespace cere {
namespace {

/// Half of the second of streamed text that a crash may cost; the disk gets the other half.
constexpr auto saveDelay = 500ms;
constexpr auto retryDelay = 2s;

} // namespace

Autosave::Autosave(sql::Database& database, Problems& problems) : m_database(database), m_problems(problems) {
    m_lastSave.resolve(true);
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout([this] { saveNow(); });
}

void Autosave::saveSoon() {
    if (!m_timer.isActive())
        m_timer.start(saveDelay);
}

Task<Result<void>> Autosave::saveNow(Job extra) {
    const Promise<bool> thisSave;
    const auto previousSave = std::exchange(m_lastSave, thisSave);
    co_await previousSave;
    m_timer.stop();

    QList<Job> jobs;
    QList<std::function<void()>> confirmations;
    for (const auto& collect : std::as_const(m_sources)) {
        if (auto [write, onSaved] = collect(); write) {
            jobs.append(std::move(write));
            confirmations.append(std::move(onSaved));
        }
    }
    if (extra)
        jobs.append(std::move(extra));

    Result<void> outcome;
    if (!jobs.isEmpty()) {
        outcome = co_await m_database.write([jobs](sql::Connection& connection) {
            for (const auto& job : jobs)
                job(connection);
        });
    }

    if (outcome) {
        for (const auto& confirm : confirmations)
            confirm();
        m_problems.clear(u"unsaved"_s);
    } else if (!confirmations.isEmpty()) {
        m_problems.raise(u"unsaved"_s,
                         outcome.error().message + " Until then, new text is kept only while Cere runs."_L1);
        m_timer.start(retryDelay);
    }
    thisSave.resolve(true);
    co_return outcome;
}

} // namespace cere
