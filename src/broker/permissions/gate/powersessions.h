#pragma once

#include "base/alarm.h"
#include "base/async.h"
#include "protocol/permissions.h"

namespace cere {

class Conversations;
class Problems;
class Turns;

/// The live power sessions. They are held in memory alone, so none outlasts the broker.
class PowerSessions : public QObject {
    Q_OBJECT
public:
    PowerSessions(const Conversations& conversations, Turns& turns, Problems& problems)
        : m_conversations(conversations), m_turns(turns), m_problems(problems) {}

    const QList<protocol::Lease>& all() const { return m_leases; }

    /// The same conversations with the same powers renew their session.
    Result<protocol::Lease> start(const protocol::PowerParams& params);
    /// The authority is gone before this first waits.
    Task<Result<protocol::StopReply>> end(protocol::EndPowerParams params);
    /// Fails if the conversation is in a power session.
    Result<void> checkUnleased(const QString& conversation) const;

signals:
    void changed();
    void ended(const cere::protocol::LeaseEnded& end);

private:
    Result<protocol::Conversation> eligible(const QString& id, bool cli) const;
    Task<bool> endWhere(std::function<bool(const protocol::Lease&)> isOver, bool expired);
    Task<bool> stopWork(protocol::Lease lease, bool expired);
    Task<bool> stopConversation(QString id);
    void expire();
    void announce();

    const Conversations& m_conversations;
    Turns& m_turns;
    Problems& m_problems;
    QList<protocol::Lease> m_leases;
    Alarm m_expiry{[this] { expire(); }};
    /// So that setting the clock back prolongs no lease, each also has a deadline in time since boot.
    QHash<QString, qint64> m_deadlines;
    Alarm m_deadline{[this] { expire(); }, CLOCK_BOOTTIME};
};

} // namespace cere
