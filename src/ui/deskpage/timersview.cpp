#include "ui/deskpage/timersview.h"

namespace cere::ui {

TimersView::TimersView(BrokerLink& link) : CardView(link, tr("timers countdown reminder")) {
    m_tick.setInterval(1s);
    m_tick.callOnTimeout(this, &TimersView::publish);
    client().on(protocol::timersChanged, this, storeIn(m_timers));
}

void TimersView::refresh() {
    client().call(protocol::listTimers, {}, this, storeIn(m_timers));
}

void TimersView::setShown(bool shown) {
    m_shown = shown;
    publish();
}

void TimersView::publish() {
    QList<RowModel::Row> rows;
    for (const auto& timer : std::as_const(m_timers)) {
        const auto label =
            timer.label.isEmpty() ? tr("Timer for %1").arg(protocol::clockText(timer.seconds)) : timer.label;
        if (keeps(label))
            rows.append({timer.id, label, protocol::clockText(protocol::secondsLeft(timer)), timer.finished,
                         timer.pausedWith > 0, timer.repeats});
    }
    m_rows.assign(rows);
    const auto standsStill = [](const protocol::Timer& timer) {
        return timer.finished || timer.pausedWith > 0;
    };
    if (!m_shown || std::ranges::all_of(m_timers, standsStill))
        m_tick.stop();
    else if (!m_tick.isActive())
        m_tick.start();
}

bool TimersView::start(const QString& length, const QString& label) {
    const auto seconds = protocol::parseDuration(length);
    if (seconds)
        client().call(protocol::startTimer, {.seconds = {*seconds}, .label = {{label}}}, this,
                      reportFailure());
    else
        setError(seconds.error().message);
    return seconds.has_value();
}

void TimersView::adjust(const QString& id, bool paused, bool repeats) {
    client().call(protocol::adjustTimer, {.timer = {id}, .paused = paused, .repeats = repeats}, this,
                  reportFailure());
}

void TimersView::cancel(const QString& id) {
    client().call(protocol::cancelTimer, {.timer = {id}}, this, reportFailure());
}

} // namespace cere::ui
