#pragma once

#include "base/sql/database.h"
#include "protocol/planner.h"

namespace cere {
class Settings;
}

namespace cere::planner {

/// Focus, Gaming and Presentation. Each is a few settings, none of which can hide an approval.
class DeskProfiles {
public:
    DeskProfiles(sql::Database& database, Settings& settings) : m_database(database), m_settings(settings) {}

    Task<Result<protocol::ProfileChoice>> present();
    /// First puts back what the last one changed, except what the user has changed since.
    Task<Result<void>> enter(protocol::DeskProfile profile);

private:
    Task<Result<void>> leave();
    Task<Result<void>> apply(protocol::DeskProfile profile);
    bool valueOf(const QString& key) const;

    sql::Database& m_database;
    Settings& m_settings;
    std::optional<Promise<bool>> m_lastChange;
};

} // namespace cere::planner
