#include "broker/permissions/gate/actionlog.h"

namespace cere {

using protocol::ActionRecord;
using protocol::State;

void ActionLog::keep(ActionRecord& record) {
    static constexpr qint64 kept = 200;
    if (record.id == 0) {
        record.at = QDateTime::currentMSecsSinceEpoch();
        record.id = m_lastId = std::max(m_lastId + 1, record.at);
    }
    m_database.write([record](sql::Connection& connection) {
        connection.execute("REPLACE INTO actions VALUES (?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?)",
                           {record.id, record.at, record.conversation, record.provider, record.project,
                            record.tool, record.summary, json::nameOf(record.basis),
                            json::nameOf(record.state)});
        connection.execute(
            "DELETE FROM actions WHERE id <= (SELECT id FROM actions ORDER BY id DESC LIMIT 1 OFFSET ?)",
            {kept});
    });
    emit recorded(record);
}

Task<Result<QList<ActionRecord>>> ActionLog::recent() {
    const auto read = [startedAt = m_startedAt](const sql::Row& row) {
        const auto state = json::enumNamed<State>(row.text(8)).value_or(State::Interrupted);
        const bool cutOff = protocol::isBusy(state) && row.integer(1) < startedAt;
        return ActionRecord{
            .id = row.integer(0),
            .at = row.integer(1),
            .conversation = row.text(2),
            .provider = row.text(3),
            .project = row.text(4),
            .tool = row.text(5),
            .summary = row.text(6),
            .basis = json::enumNamed<protocol::Basis>(row.text(7)).value_or(protocol::Basis::Asked),
            .state = cutOff ? State::Interrupted : state};
    };
    co_return co_await m_database.run([read](sql::Connection& connection) {
        return connection.select("SELECT id, at, conversation, provider, project, tool, summary, basis, state"
                                 " FROM actions ORDER BY id DESC",
                                 {}, read);
    });
}

} // namespace cere
