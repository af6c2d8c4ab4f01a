#include "broker/permissions/gate/permissions.h"

#include "broker/conversations/turns.h"
#include "broker/settings/settings.h"
#include "protocol/permissionsettings.h"
#include "protocol/rpc/server.h"

namespace cere {

Permissions::Permissions(sql::Database& database, const Settings& settings,
                         const Conversations& conversations, Turns& turns, Problems& problems)
    : m_settings(settings),
      m_turns(turns),
      m_grants(database),
      m_power(conversations, turns, problems),
      m_log(database) {
    const auto announce = [this] {
        emit authorityChanged(authority());
        emit policyChanged();
    };
    connect(&m_grants, &Grants::changed, this, announce);
    connect(&m_power, &PowerSessions::changed, this, announce);
    connect(&settings, &Settings::changed, this, [this](const protocol::SettingInfo& setting) {
        if (setting.key == QLatin1StringView{settings::assistBroad.spec.key} && !setting.value.toBool())
            m_grants.revoke({});
        emit policyChanged();
    });
}

protocol::Authority Permissions::authority() const {
    return {.grants = m_grants.all(), .leases = m_power.all(), .guestProjects = m_grants.guestProjects()};
}

gate::Policy Permissions::policy() const {
    using protocol::Category;
    static constexpr std::array switches{std::pair{Category::Applications, &settings::assistApplications},
                                         std::pair{Category::Files, &settings::assistFiles},
                                         std::pair{Category::Windows, &settings::assistWindows},
                                         std::pair{Category::Media, &settings::assistMedia},
                                         std::pair{Category::Timers, &settings::assistTimers},
                                         std::pair{Category::Capture, &settings::assistCapture},
                                         std::pair{Category::Scripts, &settings::assistScripts},
                                         std::pair{Category::Delegation, &settings::assistDelegation}};
    gate::Policy policy{.paused = m_settings.get(settings::assistPaused),
                        .broad = m_settings.get(settings::assistBroad),
                        .skipCli = m_settings.get(settings::skipCliPrompts),
                        .skipComputer = m_settings.get(settings::skipComputerPrompts),
                        .authority = authority(),
                        .now = QDateTime::currentMSecsSinceEpoch()};
    for (const auto& [category, setting] : switches) {
        if (m_settings.get(*setting))
            policy.enabled.append(category);
    }
    return policy;
}

gate::Policy Permissions::policyIn(const QString& conversation) const {
    const auto restraint = m_turns.restraintOn(conversation);
    auto narrowed = restraint ? gate::restrained(policy(), *restraint) : policy();
    narrowed.keepsLocal = m_holdsLocalOnly(conversation);
    return narrowed;
}

Task<Result<protocol::Grant>> Permissions::grant(protocol::GrantParams params) {
    if (!m_settings.get(settings::assistBroad)) {
        co_return fail(ErrorCode::Conflict, u"Grants need broad control. Turn it on in Permissions, or with "
                                            "`cere config set assistance.broadControl true`."_s);
    }
    co_return co_await m_grants.add(std::move(params));
}

void Permissions::serve(rpc::Server& server) {
    server.add(protocol::getAuthority, std::bind_front(&Permissions::authority, this));
    server.add(protocol::addGrant, std::bind_front(&Permissions::grant, this));
    server.add(protocol::revokeGrant, std::bind_front(&Grants::revoke, &m_grants));
    server.add(protocol::admitGuests, std::bind_front(&Grants::admit, &m_grants));
    server.add(protocol::startPower, std::bind_front(&PowerSessions::start, &m_power));
    server.add(protocol::endPower, std::bind_front(&PowerSessions::end, &m_power));
    server.add(protocol::recentActions, std::bind_front(&ActionLog::recent, &m_log));
    server.forward(protocol::authorityChanged, this, &Permissions::authorityChanged);
    server.forward(protocol::powerEnded, &m_power, &PowerSessions::ended);
    server.forward(protocol::actionRecorded, &m_log, &ActionLog::recorded);
}

} // namespace cere
