#include "broker/memory/vault.h"

#include "base/paths.h"
#include "broker/memory/store/erasures.h"
#include "broker/settings/settings.h"
#include "protocol/memorysettings.h"

namespace cere::memory {

struct Vault::Open {
    Open() = default;
    ~Open() {
        database.reset(); // First, as it finishes the jobs that use the library.
        library.clear();
    }
    Q_DISABLE_COPY_MOVE(Open)

    Library library;
    std::unique_ptr<sql::Database> database;
};

Vault::Vault(const Settings& settings, const QString& stateDirectory)
    : m_settings(settings),
      m_path(stateDirectory + "/memory/memory.sqlite"_L1),
      m_registry(stateDirectory + "/memory-erasures.jsonl"_L1) {
    connect(&settings, &Settings::changed, this, [this](const protocol::SettingInfo& setting) {
        if (setting.key.startsWith("memory."_L1) &&
            setting.key != QLatin1StringView{settings::memoryShowsCitations.spec.key})
            invalidate();
        if (!isEnabled())
            m_held.reset();
    });
}

bool Vault::isEnabled() const {
    return m_settings.get(settings::memoryEnabled) && !m_closing.stop_requested();
}

Result<void> Vault::checkEnabled() const {
    if (isEnabled())
        return {};
    return fail(ErrorCode::Forbidden, u"Memory is off. Turn it on in Settings, under Knowledge, or with "
                                      "`cere config set memory.enabled true`."_s);
}

Promise<Vault::Opened> Vault::open() {
    if (m_opening)
        return *m_opening;
    const Promise<Opened> answer;
    if (const auto opened = m_open.lock())
        answer.resolve(Handle{opened});
    else if (const auto enabled = checkEnabled(); !enabled && (!exists() || m_closing.stop_requested()))
        answer.resolve(fail(enabled.error()));
    else
        openFile(m_opening.emplace(answer));
    return answer;
}

Task<> Vault::openFile(Promise<Opened> opening) {
    const auto opened = std::make_shared<Open>();
    const auto ready =
        co_await offThread([target = opened.get(), path = m_path, registry = m_registry]() -> Result<void> {
            if (const auto made = paths::makePrivateDirectory(QFileInfo{path}.path()); !made)
                return made;
            auto database =
                sql::Database::open(path, {.applicationId = applicationId, .migrations = migrations()});
            if (!database)
                return fail(database.error());
            target->database = std::move(*database);
            const auto replayed =
                target->database->runNow([&](Connection& db) { return replay(db, registry); });
            return replayed ? *replayed : fail(replayed.error());
        });
    const auto outcome = ready ? Opened{Handle{opened}} : fail(ready.error());
    m_open = outcome.value_or(Handle{}).open;
    m_opening.reset();
    opening.resolve(outcome);
    if (ready && isPurgeDue())
        emit purgeDue();
}

Task<Result<void>> Vault::submit(std::function<void(Store&)> job, bool waitsItsTurn) {
    if (const auto reserved = m_lastReserved; reserved && waitsItsTurn)
        co_await *reserved;
    const auto opened = co_await open();
    if (!opened)
        co_return fail(opened.error());
    if (isEnabled())
        m_held = opened->open;
    co_return co_await opened->open->database->run([job, &library = opened->open->library,
                                                    registry = m_registry,
                                                    closing = m_closing.get_token()](Connection& db) {
        Store store{.db = db, .library = library, .registry = registry, .closing = closing};
        job(store);
    });
}

Task<Result<void>> Vault::writeWhenReady(Task<std::function<Result<void>(Store&)>> job) {
    const Promise<bool> queued;
    const auto earlier = std::exchange(m_lastReserved, queued);
    const auto ready = co_await job;
    if (earlier)
        co_await *earlier;
    const auto outcome = std::make_shared<Result<void>>();
    auto running = submit([outcome, ready](Store& store) { *outcome = ready(store); }, false);
    queued.resolve(true);
    const auto ran = co_await running;
    emit changed();
    co_return ran ? *outcome : ran;
}

Task<bool> Vault::close() {
    m_closing.request_stop();
    invalidate();
    if (m_opening || !m_open.expired())
        co_await submit([](Store&) {}, true);
    m_held.reset();
    co_return true;
}

} // namespace cere::memory
