#include "broker/planner/deskprofiles.h"

#include "broker/settings/settings.h"
#include "broker/storage/attempt.h"
#include "protocol/companionsettings.h"

namespace cere::planner {
namespace {

using protocol::DeskProfile;

struct SettingChange {
    QString key;
    bool applied = false;
    bool earlier = false;
};

QList<SettingChange> changesOf(DeskProfile profile) {
    QList<SettingChange> changes;
    if (profile != DeskProfile::Normal)
        changes = {{settings::petQuiet.spec.key, true}, {settings::petRoams.spec.key, false}};
    if (profile == DeskProfile::Gaming || profile == DeskProfile::Presentation)
        changes.append({settings::petOnTop.spec.key, false});
    if (profile == DeskProfile::Presentation)
        changes.append({{settings::petReducedMotion.spec.key, true}, {settings::petShy.spec.key, true}});
    return changes;
}

} // namespace

bool DeskProfiles::valueOf(const QString& key) const {
    return m_settings.describe({.key = key}).value_or(protocol::SettingInfo{}).value.toBool();
}

Task<Result<protocol::ProfileChoice>> DeskProfiles::present() {
    return attempt<protocol::ProfileChoice>(m_database, [](sql::Connection& connection) {
        const auto name = connection.text("SELECT profile FROM profile_changes");
        return protocol::ProfileChoice{json::enumNamed<DeskProfile>(name).value_or(DeskProfile::Normal)};
    });
}

Task<Result<void>> DeskProfiles::enter(DeskProfile profile) {
    const Promise<bool> thisChange;
    if (const auto previous = std::exchange(m_lastChange, thisChange))
        co_await *previous;
    auto done = co_await leave();
    if (done)
        done = co_await apply(profile);
    thisChange.resolve(true);
    co_return done;
}

Task<Result<void>> DeskProfiles::leave() {
    const auto changes = co_await attempt<QList<SettingChange>>(m_database, [](sql::Connection& connection) {
        return connection.select(
            "SELECT key, applied, earlier FROM profile_changes", {}, [](const sql::Row& row) {
                return SettingChange{
                    .key = row.text(0), .applied = row.integer(1) != 0, .earlier = row.integer(2) != 0};
            });
    });
    if (!changes)
        co_return fail(changes.error());
    for (const auto& change : *changes) {
        if (valueOf(change.key) != change.applied)
            continue;
        if (const auto set = co_await m_settings.set({.key = change.key, .value = change.earlier}); !set)
            co_return fail(set.error());
    }
    co_return co_await attempt<void>(m_database, [](sql::Connection& connection) {
        connection.execute("DELETE FROM profile_changes");
        return Result<void>{};
    });
}

Task<Result<void>> DeskProfiles::apply(DeskProfile profile) {
    auto changes = changesOf(profile);
    for (auto& change : changes)
        change.earlier = valueOf(change.key);
    // The way back is stored before anything changes.
    const auto stored = co_await attempt<void>(m_database, [changes, profile](sql::Connection& connection) {
        for (const auto& change : changes) {
            connection.execute(
                "INSERT INTO profile_changes VALUES (?, ?, ?, ?)",
                {change.key, json::nameOf(profile), qint64{change.earlier}, qint64{change.applied}});
        }
        return Result<void>{};
    });
    if (!stored)
        co_return stored;
    for (const auto& change : std::as_const(changes)) {
        if (const auto set = co_await m_settings.set({.key = change.key, .value = change.applied}); !set)
            co_return fail(set.error());
    }
    co_return {};
}

} // namespace cere::planner
