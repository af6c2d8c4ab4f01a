#include "broker/phone/registry.h"

#include "base/paths.h"
#include "base/text.h"

namespace cere::phone {
namespace {

using protocol::PhoneGrant;

constexpr std::chrono::milliseconds grantLifetime = std::chrono::days{90};

qint64 lapseOfANewGrant() {
    return QDateTime::currentMSecsSinceEpoch() + grantLifetime.count();
}

auto hasId(const QString& id) {
    return [id](const Paired& each) { return each.phone.id == id; };
}

Result<void> warnedIfUnsaved(const Result<void>& stored) {
    if (stored)
        return stored;
    return fail(stored.error().code,
                stored.error().message + " The change holds only until Cere quits, so make it again."_L1);
}

} // namespace

Result<void> Registry::load() {
    const auto read = [](const sql::Row& row) {
        const auto grants = json::read<QList<PhoneGrant>>(QJsonDocument::fromJson(row.bytes(4)).array(), {});
        return Paired{.phone = {.id = row.text(0),
                                .name = row.text(1),
                                .expiresAt = row.integer(3),
                                .grants = grants.value_or(QList<PhoneGrant>{})},
                      .key = row.text(2)};
    };
    const auto stored = m_database.runNow([&](sql::Connection& connection) {
        return connection.select("SELECT id, name, key, expires_at, grants FROM phones ORDER BY name", {},
                                 read);
    });
    m_all = stored.value_or(m_all);
    return stored ? Result<void>{} : fail(stored.error());
}

std::optional<Paired> Registry::current(const QString& id) const {
    const auto now = QDateTime::currentMSecsSinceEpoch();
    const auto found = std::ranges::find_if(m_all, hasId(id));
    if (found == m_all.end() || found->phone.expiresAt <= now)
        return std::nullopt;
    auto paired = *found;
    paired.phone.grants.removeIf([now](const PhoneGrant& grant) { return grant.expiresAt <= now; });
    return paired;
}

Result<Paired> Registry::find(const QString& typed) const {
    if (const auto found = std::ranges::find_if(m_all, hasId(text::normalisedId(typed)));
        found != m_all.end())
        return *found;
    auto named = m_all;
    named.removeIf([&](const Paired& each) {
        return each.phone.name.compare(typed.simplified(), Qt::CaseInsensitive) != 0;
    });
    if (named.size() == 1)
        return named.first();
    if (named.isEmpty())
        return fail(ErrorCode::NotFound, u"No phone “%1” is paired. `cere phone` lists them."_s.arg(typed));
    return fail(ErrorCode::InvalidParams,
                u"Several phones are named “%1”. Give an id from `cere phone`."_s.arg(typed));
}

/// Changes are made in memory first, so that a later one builds on them.
Task<Result<void>> Registry::store(Paired paired) {
    const auto known = std::ranges::find_if(m_all, hasId(paired.phone.id));
    (known == m_all.end() ? m_all.emplace_back() : *known) = paired;
    const auto stored = m_database.write([paired](sql::Connection& connection) {
        const auto& phone = paired.phone;
        connection.execute(
            "INSERT INTO phones VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at, grants = excluded.grants",
            {phone.id, phone.name, paired.key, phone.expiresAt,
             QString::fromUtf8(json::serialise(json::write(phone.grants)))});
    });
    emit changed();
    co_return warnedIfUnsaved(co_await stored);
}

Task<Result<void>> Registry::add(Paired paired) {
    paired.phone.expiresAt = lapseOfANewGrant();
    return store(paired);
}

Task<Result<void>> Registry::grant(protocol::PhoneGrantParams params) {
    auto paired = find(params.phone.value);
    const auto rights = paired ? protocol::rights::completed(params.rights) : fail(paired.error());
    if (!rights)
        co_return fail(rights.error());
    auto& grants = paired->phone.grants;
    auto project = params.project.value;
    // A grant can be changed after its folder has gone.
    if (!project.isEmpty() && std::ranges::find(grants, project, &PhoneGrant::project) == grants.end()) {
        const auto folder = paths::projectFolder(project);
        if (!folder)
            co_return fail(folder.error());
        project = *folder;
    }
    const auto known = std::ranges::find(grants, project, &PhoneGrant::project);
    (known == grants.end() ? grants.emplace_back() : *known) =
        PhoneGrant{.project = project, .rights = *rights, .expiresAt = lapseOfANewGrant()};
    grants.removeIf([](const PhoneGrant& each) { return each.rights.isEmpty(); });
    if (!rights->isEmpty())
        paired->phone.expiresAt = lapseOfANewGrant();
    co_return co_await store(*paired);
}

Task<Result<void>> Registry::giveUp(QString id, QString project, QString right) {
    auto paired = find(id);
    if (!paired)
        co_return fail(paired.error());
    auto& grants = paired->phone.grants;
    const auto grant = std::ranges::find(grants, project, &PhoneGrant::project);
    if (grant == grants.end() || !grant->rights.contains(right))
        co_return fail(ErrorCode::NotFound,
                       u"This phone does not have that right. Only the desktop gives one."_s);
    grant->rights = protocol::rights::toggled(grant->rights, right);
    grants.removeIf([](const PhoneGrant& each) { return each.rights.isEmpty(); });
    co_return co_await store(*paired);
}

Task<Result<void>> Registry::remove(QString typed) {
    const auto paired = find(typed);
    if (!paired)
        co_return fail(paired.error());
    m_all.removeIf(hasId(paired->phone.id));
    const auto stored = m_database.write([id = paired->phone.id](sql::Connection& connection) {
        connection.execute("DELETE FROM phones WHERE id = ?", {id});
    });
    emit changed();
    co_return warnedIfUnsaved(co_await stored);
}

} // namespace cere::phone
