#pragma once

#include "base/descriptor.h"

#include <QSocketNotifier>

#include <ctime>
#include <functional>
#include <memory>
#include <optional>

namespace cere {

/// Rings at a time of day. A `QTimer` would not count the time that the machine sleeps.
class Alarm {
public:
    /// With `CLOCK_BOOTTIME`, setting the computer's clock does not move it.
    explicit Alarm(std::function<void()> ring, clockid_t clock = CLOCK_REALTIME)
        : m_ring(std::move(ring)), m_clock(clock) {}
    Q_DISABLE_COPY_MOVE(Alarm)
    ~Alarm() = default;

    /// In milliseconds, on its clock.
    qint64 now() const;
    /// `at` is such a time, and replaces any earlier setting. With none, it is silent.
    void set(std::optional<qint64> at);

private:
    std::function<void()> m_ring;
    clockid_t m_clock;
    Descriptor m_timer;
    std::unique_ptr<QSocketNotifier> m_notifier;
};

} // namespace cere
