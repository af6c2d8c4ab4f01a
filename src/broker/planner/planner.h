#pragma once

#include "broker/planner/routines.h"

namespace cere {

namespace rpc {
class Server;
}

/// The offline tools. It holds nothing in memory, and reads what it is asked for.
class Planner : public QObject {
    Q_OBJECT
public:
    Planner(sql::Database& database, Settings& settings, desktop::Desk& desk)
        : m_database(database), m_profiles(database, settings), m_routines(database, desk, m_profiles) {}

    void serve(rpc::Server& server);

signals:
    void changed(const cere::rpc::Nothing&);

private:
    template <class T>
    Task<T> announcing(Task<T> change);

    sql::Database& m_database;
    planner::DeskProfiles m_profiles;
    planner::Routines m_routines;
};

} // namespace cere
