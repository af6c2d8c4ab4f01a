#include "broker/shutdown.h"

#include "broker/storage/problems.h"

#include <QDeadlineTimer>

namespace cere {
namespace {

/// Leaves a second of the ten for saving.
constexpr auto stopLimit = 9s;
constexpr auto firstLimit = 3s;

} // namespace

Shutdown::Shutdown(sql::Database& database, Autosave& autosave, Problems& problems) : m_autosave(autosave) {
    const auto unconfirmed = database.runNow([](sql::Connection& connection) {
        const bool found = connection.integer("SELECT count(*) FROM unconfirmed_stops") > 0;
        if (found)
            connection.execute("DELETE FROM unconfirmed_stops");
        return found;
    });
    if (unconfirmed.value_or(false)) {
        problems.raise(u"unconfirmedStop"_s,
                       u"When Cere last quit, it could not confirm that everything it had "
                       "started had ended. Look for commands that an agent left running."_s);
    }
}

Task<Result<protocol::StopReply>> Shutdown::run() {
    if (std::exchange(m_running, true))
        co_return fail(ErrorCode::Conflict, u"Cere is already stopping."_s);
    emit began({});

    const QDeadlineTimer deadline{stopLimit};
    const bool finished = !m_first || co_await within(firstLimit, m_first(), false);
    std::vector<Task<bool>> stops;
    for (const auto& stop : std::as_const(m_stops))
        stops.push_back(stop());
    const bool confirmed =
        co_await within(1ms * deadline.remainingTime(), allSucceed(std::move(stops)), false) && finished;

    Autosave::Job record;
    if (!confirmed) {
        record = [](sql::Connection& connection) {
            connection.execute("INSERT INTO unconfirmed_stops VALUES (?)",
                               {QDateTime::currentMSecsSinceEpoch()});
        };
    }
    const auto saved = co_await m_autosave.saveNow(record);
    QMetaObject::invokeMethod(
        QCoreApplication::instance(), [] { QCoreApplication::exit(); }, Qt::QueuedConnection);
    if (!saved)
        co_return fail(saved.error().code,
                       saved.error().message + " Cere has quit without its newest text."_L1);
    co_return protocol::StopReply{.confirmed = confirmed};
}

} // namespace cere
