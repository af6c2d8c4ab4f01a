#pragma once

#include "base/alarm.h"
#include "base/sql/database.h"
#include "protocol/timers.h"

namespace cere::desktop {

/// Stored timers. One that fell due while the broker was away rings when it is back, and only once
/// if it repeats.
class Timers : public QObject {
    Q_OBJECT
public:
    explicit Timers(sql::Database& database) : m_database(database) {}

    Result<void> load();

    const QList<protocol::Timer>& all() const { return m_timers; }
    Result<protocol::Timer> find(const protocol::TimerRef& ref) const;
    Task<Result<protocol::Timer>> start(protocol::StartTimerParams params, QString conversation);
    Task<Result<protocol::Timer>> adjust(protocol::AdjustTimerParams params);
    Task<Result<void>> cancel(protocol::TimerRef ref);

signals:
    void changed(const QList<cere::protocol::Timer>& timers);
    void finished(const cere::protocol::Timer& timer);
    void unannounced(const cere::protocol::Timer& timer);

private:
    Promise<Result<void>> save(const protocol::Timer& timer);
    void ringDue();
    Task<> notifyDesktop(protocol::Timer timer);
    void announce();

    sql::Database& m_database;
    QList<protocol::Timer> m_timers;
    Alarm m_alarm{[this] { ringDue(); }};
};

} // namespace cere::desktop
