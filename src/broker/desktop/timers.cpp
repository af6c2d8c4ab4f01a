#include "broker/desktop/timers.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/desktop/programs.h"

namespace cere::desktop {
namespace {

using protocol::Timer;

constexpr qsizetype runningLimit = 100;
constexpr qsizetype finishedLimit = 20;

bool isTicking(const Timer& timer) {
    return !timer.finished && timer.pausedWith == 0;
}

} // namespace

Result<void> Timers::load() {
    const auto stored = m_database.runNow([](sql::Connection& connection) {
        return connection.select("SELECT * FROM timers", {}, [](const sql::Row& row) {
            return Timer{.id = row.text(0),
                         .label = row.text(1),
                         .seconds = row.integer(2),
                         .dueAt = row.integer(3),
                         .finished = row.integer(4) != 0,
                         .conversation = row.text(5),
                         .pausedWith = row.integer(6),
                         .repeats = row.integer(7) != 0};
        });
    });
    if (!stored)
        return fail(stored.error());
    m_timers = *stored;
    announce();
    return {};
}

Promise<Result<void>> Timers::save(const Timer& timer) {
    return m_database.write([timer](sql::Connection& connection) {
        connection.execute("REPLACE INTO timers VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                           {timer.id, timer.label, timer.seconds, timer.dueAt, qint64{timer.finished},
                            timer.conversation, timer.pausedWith, qint64{timer.repeats}});
    });
}

Result<Timer> Timers::find(const protocol::TimerRef& ref) const {
    const auto found = std::ranges::find(m_timers, text::normalisedId(ref.timer.value), &Timer::id);
    if (found == m_timers.end())
        return fail(ErrorCode::NotFound, u"There is no timer “%1”."_s.arg(ref.timer.value));
    return *found;
}

Task<Result<Timer>> Timers::start(protocol::StartTimerParams params, QString conversation) {
    if (std::ranges::count(m_timers, false, &Timer::finished) >= runningLimit)
        co_return fail(ErrorCode::Conflict,
                       u"%1 timers are running, which is the limit."_s.arg(runningLimit));
    const Timer timer{.id = text::newId(),
                      .label =
                          params.label ? text::withoutControls(params.label->value).simplified() : QString{},
                      .seconds = params.seconds.value,
                      .dueAt = QDateTime::currentMSecsSinceEpoch() + (params.seconds.value * 1000),
                      .conversation = conversation};
    if (const auto stored = co_await save(timer); !stored)
        co_return fail(stored.error());
    m_timers.append(timer);
    announce();
    if (std::ranges::count(m_timers, true, &Timer::finished) > finishedLimit)
        cancel({.timer = {std::ranges::find(m_timers, true, &Timer::finished)->id}});
    co_return timer;
}

Task<Result<Timer>> Timers::adjust(protocol::AdjustTimerParams params) {
    auto timer = find({.timer = params.timer});
    if (!timer)
        co_return timer;
    const auto now = QDateTime::currentMSecsSinceEpoch();
    timer->repeats = params.repeats.value_or(timer->repeats);
    if (timer->repeats && std::exchange(timer->finished, false))
        timer->dueAt = now + (timer->seconds * 1000);
    if (params.paused && timer->finished)
        co_return fail(ErrorCode::Conflict, u"That timer has already rung."_s);
    if (params.paused == true && isTicking(*timer))
        timer->pausedWith = std::max<qint64>(1, timer->dueAt - now);
    if (params.paused == false && !isTicking(*timer))
        timer->dueAt = now + std::exchange(timer->pausedWith, 0);
    // The list changes first, so that a paused timer cannot ring while it is being saved.
    *std::ranges::find(m_timers, timer->id, &Timer::id) = *timer;
    announce();
    const auto stored = co_await save(*timer);
    co_return stored ? timer : fail(stored.error());
}

Task<Result<void>> Timers::cancel(protocol::TimerRef ref) {
    const auto timer = find(ref);
    if (!timer)
        co_return fail(timer.error());
    // It leaves the list first, so that it cannot ring, and be saved again, on its way out.
    m_timers.removeIf([&](const Timer& each) { return each.id == timer->id; });
    const auto removed = co_await m_database.write([id = timer->id](sql::Connection& connection) {
        connection.execute("DELETE FROM timers WHERE id = ?", {id});
    });
    if (!removed)
        m_timers.append(*timer);
    announce();
    co_return removed;
}

void Timers::ringDue() {
    const auto now = QDateTime::currentMSecsSinceEpoch();
    for (auto& timer : m_timers) {
        if (!isTicking(timer) || timer.dueAt > now)
            continue;
        timer.finished = !timer.repeats;
        const auto rung = timer;
        // It keeps its beat, and skips the rings that it slept through.
        if (const auto period = timer.seconds * 1000; timer.repeats)
            timer.dueAt += period * (1 + ((now - timer.dueAt) / period));
        save(timer);
        notifyDesktop(rung);
        emit finished(rung);
    }
    announce();
}

Task<> Timers::notifyDesktop(Timer timer) {
    const auto due =
        QLocale::system().toString(QDateTime::fromMSecsSinceEpoch(timer.dueAt).time(), QLocale::ShortFormat);
    const auto shown =
        co_await outputOf(paths::siblingProgram(u"cere-bus"_s),
                          {u"notify"_s, timer.label.isEmpty() ? u"Time is up"_s : timer.label,
                           u"The timer for %1 ended at %2."_s.arg(protocol::clockText(timer.seconds), due)});
    if (!shown)
        emit unannounced(timer);
}

void Timers::announce() {
    std::ranges::sort(m_timers, {}, &Timer::dueAt);
    const auto next = std::ranges::find_if(m_timers, isTicking);
    m_alarm.set(next == m_timers.end() ? std::nullopt : std::optional{next->dueAt});
    emit changed(m_timers);
}

} // namespace cere::desktop
