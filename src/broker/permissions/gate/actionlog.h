#pragma once

#include "base/sql/database.h"
#include "protocol/permissions.h"

namespace cere {

/// The latest uses of Cere's tools. A conversation's records are deleted with it.
class ActionLog : public QObject {
    Q_OBJECT
public:
    explicit ActionLog(sql::Database& database) : m_database(database) {}

    /// Adds `record`, and gives it an id and a time if it has none; otherwise replaces it.
    void keep(protocol::ActionRecord& record);
    Task<Result<QList<protocol::ActionRecord>>> recent();

signals:
    void recorded(const cere::protocol::ActionRecord& record);

private:
    sql::Database& m_database;
    qint64 m_startedAt = QDateTime::currentMSecsSinceEpoch();
    qint64 m_lastId = 0;
};

} // namespace cere
