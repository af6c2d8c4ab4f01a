#pragma once

#include "base/alarm.h"
#include "base/sql/database.h"
#include "protocol/permissions.h"

namespace cere {

/// What the user has given to projects: expiring grants, and the admission of guests.
///
/// A gift counts once it is stored. Taking one back counts at once, even if the disk refuses.
class Grants : public QObject {
    Q_OBJECT
public:
    explicit Grants(sql::Database& database) : m_database(database) {}

    Result<void> load();

    const QList<protocol::Grant>& all() const { return m_grants; }
    const QStringList& guestProjects() const { return m_guestProjects; }

    /// Replaces the project's grant for the same category, if it has one.
    Task<Result<protocol::Grant>> add(protocol::GrantParams params);
    Task<Result<void>> revoke(protocol::RevokeParams params);
    Task<Result<void>> admit(protocol::AdmitParams params);

signals:
    void changed();

private:
    void dropExpired();

    sql::Database& m_database;
    QList<protocol::Grant> m_grants;
    QStringList m_guestProjects;
    Alarm m_expiry{[this] { dropExpired(); }};
};

/// The canonical path of an existing folder.
Result<QString> projectFolder(const QString& given);

} // namespace cere
