#pragma once

#include "broker/telemetry/listener.h"
#include "broker/telemetry/shells.h"
#include "broker/telemetry/watcher.h"
#include "protocol/telemetry.h"

namespace cere::telemetry {

/// Holds everything that telemetry observes. It lives on a thread of its own, as it waits for the disk.
class Collector : public QObject {
    Q_OBJECT
public:
    Collector();

    /// Starts afresh.
    void configure(Config config);
    void clear();

    protocol::TelemetryStatus status();
    QString report(const protocol::TelemetryScope& scope);
    QByteArray shellFolder(const protocol::TelemetryScope& scope);
    std::optional<QByteArray> latestFolder();
    std::optional<protocol::ShellFailure> failure(const protocol::TelemetryScope& scope);

signals:
    void changed(const cere::protocol::TelemetryStatus& status);

private:
    void take(const QByteArray& line);
    void count(bool received);
    void announceSoon();
    /// Settles and expires what is due, and sleeps until something next is.
    void advance();
    QByteArray rootFor(const protocol::TelemetryScope& scope);
    std::optional<Command> failedCommand(const QByteArray& root) const;

    Config m_config;
    Listener m_listener;
    QString m_listenerProblem;
    Shells m_shells;
    std::optional<Watcher> m_watcher;
    /// HEAD is read on demand, so after Clear it is held back until there is news or a minute has passed.
    QHash<QByteArray, QString> m_clearedHeads;
    Clock::time_point m_clearedAt;
    qint64 m_received = 0;
    qint64 m_dropped = 0;
    QTimer m_announcement;
    QTimer m_due;
};

} // namespace cere::telemetry
