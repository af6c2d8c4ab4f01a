#pragma once

#include "base/async.h"
#include "broker/attention/roster.h"

class QProcess;

namespace cere {

class Providers;
class Settings;

/// Tells the desktop how the roster stands: with notifications, and by keeping the computer awake.
class Attention : public QObject {
public:
    Attention(const Settings& settings, const Roster& roster, Terminals& terminals,
              const Conversations& conversations, const Providers& providers);

private:
    void follow(const QString& id);
    Task<> notifyOnceSettled(protocol::OverviewEntry entry);
    void notify(const protocol::OverviewEntry& entry);
    void followWork();
    /// Runs an errand of `cere-bus`, which lasts until `end()` or the broker's exit.
    static QProcess* begin(const QStringList& errand);
    static void end(QProcess* errand);

    const Settings& m_settings;
    const Roster& m_roster;
    Terminals& m_terminals;
    const Conversations& m_conversations;
    const Providers& m_providers;
    QHash<QString, qint64> m_noticed; ///< The `since` of each entry that is, or is about to be, announced.
    QHash<QString, QPointer<QProcess>> m_notifications;
    QPointer<QProcess> m_inhibitor;
    QTimer m_inhibitDelay;
    bool m_keepsAwake = false;
};

} // namespace cere
