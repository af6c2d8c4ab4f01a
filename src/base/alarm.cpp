#include "base/alarm.h"

#include <sys/timerfd.h>

namespace cere {

qint64 Alarm::now() const {
    timespec time{};
    ::clock_gettime(m_clock, &time);
    return (qint64{time.tv_sec} * 1000) + (time.tv_nsec / 1'000'000);
}

void Alarm::set(std::optional<qint64> at) {
    if (!m_timer) {
        if (!at)
            return;
        m_timer = Descriptor{::timerfd_create(m_clock, TFD_CLOEXEC | TFD_NONBLOCK)};
        if (!m_timer) {
            qErrnoWarning("Could not set an alarm");
            return;
        }
        m_notifier = std::make_unique<QSocketNotifier>(m_timer.get(), QSocketNotifier::Read);
        QObject::connect(m_notifier.get(), &QSocketNotifier::activated, m_notifier.get(), [this] {
            if (quint64 rings = 0; ::read(m_timer.get(), &rings, sizeof rings) > 0)
                m_ring();
        });
    }
    const bool isTimeOfDay = m_clock == CLOCK_REALTIME; // Only then must it follow a jump.
    const qint64 time = at ? std::max<qint64>(isTimeOfDay ? *at : *at - now(), 1) : 0; // Zero disarms it.
    const itimerspec setting{.it_value = {.tv_sec = time / 1000, .tv_nsec = time % 1000 * 1'000'000}};
    ::timerfd_settime(m_timer.get(), isTimeOfDay ? TFD_TIMER_ABSTIME : 0, &setting, nullptr);
}

} // namespace cere
