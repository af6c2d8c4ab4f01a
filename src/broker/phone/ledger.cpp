#include "broker/phone/ledger.h"

namespace cere::phone {
namespace {

using protocol::State;

constexpr qsizetype outcomesKept = 32;

State stateNamed(const QString& name) {
    return json::enumNamed<State>(name).value_or(State::Interrupted);
}

Error repeatOf(State first) {
    return {.code = ErrorCode::Conflict,
            .message =
                first == State::Completed ? u"That was done already, and was not done again."_s
                : first == State::Working
                    ? u"Cere ended while it did that, so the outcome is unknown. It was not done again."_s
                    : u"That failed the first time, and was not tried again."_s};
}

} // namespace

Ledger::Outcome Ledger::submit(const Command& command) {
    const QString key = command.phone + u' ' + command.id;
    if (const auto known = std::ranges::find(m_latest, key, &decltype(m_latest)::value_type::first);
        known != m_latest.end())
        return known->second;
    while (m_latest.size() >= outcomesKept && m_latest.first().second.isResolved())
        m_latest.removeFirst();
    const Outcome outcome;
    m_latest.append({key, outcome});
    resolveWith(outcome, runOnce(command));
    return outcome;
}

Task<Result<QJsonValue>> Ledger::runOnce(Command command) {
    const auto earlier =
        co_await m_database.run([phone = command.phone, id = command.id, method = command.method,
                                 project = command.project](sql::Connection& connection) {
            auto state = connection.text("SELECT state FROM phone_commands WHERE phone = ? AND command = ?",
                                         {phone, id});
            connection.execute(
                "INSERT INTO phone_commands VALUES (NULL, ?, ?, ?, ?, ?, 'working') ON CONFLICT DO NOTHING",
                {phone, id, QDateTime::currentMSecsSinceEpoch(), method, project});
            return state;
        });
    if (!earlier)
        co_return fail(earlier.error().code, u"The desktop could not record that, so it was not done."_s);
    if (!earlier->isEmpty())
        co_return fail(repeatOf(stateNamed(*earlier)));

    const auto outcome = co_await command.run();
    const auto state = outcome                                        ? State::Completed
                       : outcome.error().code == ErrorCode::Forbidden ? State::Denied
                                                                      : State::Failed;
    m_database.run([phone = command.phone, id = command.id, state](sql::Connection& connection) {
        connection.execute("UPDATE phone_commands SET state = ? WHERE phone = ? AND command = ?",
                           {json::nameOf(state), phone, id});
    });
    emit recorded();
    co_return outcome;
}

Task<Result<QList<protocol::PhoneAction>>> Ledger::recent(QString phone) {
    const auto read = [since = m_since](const sql::Row& row) {
        const auto state = stateNamed(row.text(3));
        return protocol::PhoneAction{
            .at = row.integer(0),
            .method = row.text(1),
            .project = row.text(2),
            .state = state == State::Working && row.integer(0) < since ? State::Interrupted : state};
    };
    co_return co_await m_database.run([phone, read](sql::Connection& connection) {
        return connection.select(
            "SELECT at, method, project, state FROM phone_commands WHERE phone = ? ORDER BY id DESC LIMIT 50",
            {phone}, read);
    });
}

void Ledger::forgetOutcomes() {
    m_latest.removeIf([](const auto& each) { return each.second.isResolved(); });
}

Task<bool> Ledger::finish() {
    const auto latest = m_latest;
    for (const auto& each : latest)
        co_await each.second;
    co_return true;
}

} // namespace cere::phone
