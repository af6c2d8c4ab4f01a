#pragma once

#include "broker/permissions/gate/actionlog.h"
#include "broker/permissions/gate/gate.h"
#include "broker/permissions/gate/grants.h"
#include "broker/permissions/gate/powersessions.h"

namespace cere {

namespace rpc {
class Server;
}
class Settings;

/// Gathers what the gate decides on: the settings, the grants and the power sessions.
class Permissions : public QObject {
    Q_OBJECT
public:
    Permissions(sql::Database& database, const Settings& settings, const Conversations& conversations,
                Turns& turns, Problems& problems);

    Result<void> load() { return m_grants.load(); }
    void serve(rpc::Server& server);

    gate::Policy policy() const;
    /// The same, as it holds for a conversation's present turn.
    gate::Policy policyIn(const QString& conversation) const;
    void keepLocalIf(std::function<bool(const QString& conversation)> holds) {
        m_holdsLocalOnly = std::move(holds);
    }
    Grants& grants() { return m_grants; }
    const PowerSessions& power() const { return m_power; }
    ActionLog& log() { return m_log; }

signals:
    /// Something that was allowed may be so no longer.
    void policyChanged();
    void authorityChanged(const cere::protocol::Authority& authority);

private:
    protocol::Authority authority() const;
    Task<Result<protocol::Grant>> grant(protocol::GrantParams params);

    const Settings& m_settings;
    const Turns& m_turns;
    std::function<bool(const QString&)> m_holdsLocalOnly = [](const QString&) { return false; };
    Grants m_grants;
    PowerSessions m_power;
    ActionLog m_log;
};

} // namespace cere
