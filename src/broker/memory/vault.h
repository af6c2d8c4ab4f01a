#pragma once

#include "base/sql/database.h"
#include "broker/memory/store/library.h"
#include "broker/memory/store/registry.h"

namespace cere {
class Settings;
}

namespace cere::memory {

/// What a job on memory's thread works with.
struct Store {
    Connection& db;
    Library& library;
    const Registry& registry;
    std::stop_token closing;
};

/// Memory's database and thread. They stand while memory is on, and otherwise only while a job needs them.
class Vault : public QObject {
    Q_OBJECT
public:
    Vault(const Settings& settings, const QString& stateDirectory);

    bool isEnabled() const;
    Result<void> checkEnabled() const;
    bool exists() const { return QFile::exists(m_path); }
    bool isPurgeDue() const { return m_registry.isPurgeDue(); }

    /// Runs `job`, which must own all that it uses, after those given before it.
    template <class T>
    Task<Result<T>> run(std::function<Result<T>(Store&)> job) {
        const auto outcome = std::make_shared<Result<T>>();
        const auto ran = co_await submit([outcome, job](Store& store) { *outcome = job(store); }, true);
        co_return ran ? *outcome : fail(ran.error());
    }
    /// Like `run()`, and then emits `changed()`.
    template <class T>
    Task<Result<T>> write(std::function<Result<T>(Store&)> job) {
        const auto outcome = co_await run<T>(std::move(job));
        if (outcome)
            emit changed();
        co_return outcome;
    }

    /// Takes a place in the order now, for a job that is not ready yet. Later jobs wait for it.
    Task<Result<void>> writeWhenReady(Task<std::function<Result<void>(Store&)>> job);

    /// Is stopped when an erasure or a change of policy voids whatever has been read so far.
    std::stop_token validity() const { return m_validity.get_token(); }
    void invalidate() { std::exchange(m_validity, {}).request_stop(); }

    /// Finishes the jobs that were given, and takes no more.
    Task<bool> close();

signals:
    void changed();
    /// The store was opened, and a purge turned out to be due.
    void purgeDue();

private:
    struct Open;
    struct Handle {
        std::shared_ptr<Open> open;
    };
    using Opened = Result<Handle>;

    /// Whoever asks first is answered first.
    Promise<Opened> open();
    Task<> openFile(Promise<Opened> opening);
    Task<Result<void>> submit(std::function<void(Store&)> job, bool waitsItsTurn);

    const Settings& m_settings;
    QString m_path;
    Registry m_registry;
    std::shared_ptr<Open> m_held;
    std::weak_ptr<Open> m_open;
    std::optional<Promise<Opened>> m_opening;
    std::optional<Promise<bool>> m_lastReserved;
    std::stop_source m_validity;
    std::stop_source m_closing;
};

} // namespace cere::memory
