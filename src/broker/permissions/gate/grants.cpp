#include "broker/permissions/gate/grants.h"

#include "base/paths.h"
#include "base/text.h"
#include "protocol/permissionwords.h"

namespace cere {

using protocol::Grant;

Result<QString> projectFolder(const QString& given) {
    if (const QFileInfo folder{paths::expandHome(given)}; folder.isAbsolute() && folder.isDir())
        return folder.canonicalFilePath();
    return fail(ErrorCode::InvalidParams,
                u"The project “%1” is not a folder. Give its whole path."_s.arg(text::elided(given, 300)));
}

Result<void> Grants::load() {
    const auto loaded = m_database.runNow([this](sql::Connection& connection) {
        connection.visit("SELECT id, project, category, expires_at FROM grants", {},
                         [this](const sql::Row& row) {
                             if (const auto category = json::enumNamed<protocol::Category>(row.text(2))) {
                                 m_grants.append({.id = row.text(0),
                                                  .project = row.text(1),
                                                  .category = *category,
                                                  .expiresAt = row.integer(3)});
                             }
                             return true;
                         });
        m_guestProjects = connection.select("SELECT project FROM guest_projects", {},
                                            [](const sql::Row& row) { return row.text(0); });
    });
    dropExpired();
    return loaded;
}

Task<Result<Grant>> Grants::add(protocol::GrantParams params) {
    const auto project = projectFolder(params.project);
    if (!project)
        co_return fail(project.error());
    if (std::ranges::count(protocol::grantableCategories, params.category) == 0) {
        co_return fail(
            ErrorCode::InvalidParams,
            u"%1 takes no grant. Grants are for applications, files, windows, capture and scripts."_s.arg(
                protocol::labelOf(params.category)));
    }
    const Grant grant{.id = text::newId(),
                      .project = *project,
                      .category = params.category,
                      .expiresAt = QDateTime::currentMSecsSinceEpoch() + (params.minutes.value * 60'000)};
    const auto stored = co_await m_database.write([grant](sql::Connection& connection) {
        connection.execute("DELETE FROM grants WHERE expires_at <= ?", {QDateTime::currentMSecsSinceEpoch()});
        connection.execute("REPLACE INTO grants VALUES (?, ?, ?, ?)",
                           {grant.id, grant.project, json::nameOf(grant.category), grant.expiresAt});
    });
    if (!stored)
        co_return fail(stored.error());
    m_grants.removeIf(
        [&](const Grant& old) { return old.project == grant.project && old.category == grant.category; });
    m_grants.append(grant);
    dropExpired();
    co_return grant;
}

Task<Result<void>> Grants::revoke(protocol::RevokeParams params) {
    const bool every = !params.grant;
    const auto id = text::normalisedId(params.grant.value_or(QString{}));
    const auto isMeant = [&](const Grant& grant) { return every || grant.id == id; };
    if (m_grants.removeIf(isMeant) == 0 && !every) {
        co_return fail(ErrorCode::NotFound,
                       u"There is no grant “%1”. `cere permissions` lists them."_s.arg(text::elided(id, 80)));
    }
    dropExpired();
    const auto stored = co_await m_database.write([every, id](sql::Connection& connection) {
        connection.execute("DELETE FROM grants WHERE ? OR id = ?", {qint64{every}, id});
    });
    if (m_grants.removeIf(isMeant) > 0) // One that was on its way to the disk.
        dropExpired();
    co_return stored;
}

Task<Result<void>> Grants::admit(protocol::AdmitParams params) {
    // The folder of an admission that is being withdrawn may be gone.
    const auto project = !params.admitted && m_guestProjects.contains(params.project)
                             ? Result<QString>{params.project}
                             : projectFolder(params.project);
    if (!project)
        co_return fail(project.error());
    if (!params.admitted && m_guestProjects.removeOne(*project))
        emit changed();
    const auto stored = co_await m_database.write([params, project](sql::Connection& connection) {
        connection.execute(params.admitted ? "REPLACE INTO guest_projects VALUES (?)"
                                           : "DELETE FROM guest_projects WHERE project = ?",
                           {*project});
    });
    m_guestProjects.removeOne(*project);
    if (stored && params.admitted)
        m_guestProjects.append(*project);
    emit changed();
    co_return stored;
}

void Grants::dropExpired() {
    m_grants.removeIf(
        [now = QDateTime::currentMSecsSinceEpoch()](const Grant& grant) { return grant.expiresAt <= now; });
    std::ranges::sort(m_grants, {}, &Grant::expiresAt);
    m_expiry.set(m_grants.isEmpty() ? std::nullopt : std::optional{m_grants.first().expiresAt});
    emit changed();
}

} // namespace cere
