#pragma once

#include "base/descriptor.h"

#include <QSocketNotifier>

#include <functional>
#include <memory>
#include <optional>

namespace cere {

/// Rings at a time of day. A `QTimer` would not count the time that the machine sleeps.
class Alarm {
public:
    explicit Alarm(std::function<void()> ring) : m_ring(std::move(ring)) {}
    Q_DISABLE_COPY_MOVE(Alarm)
    ~Alarm() = default;

    /// `at` is in milliseconds since 1970, and replaces any earlier setting. With none, it is silent.
    void set(std::optional<qint64> at);

private:
    std::function<void()> m_ring;
    Descriptor m_timer;
    std::unique_ptr<QSocketNotifier> m_notifier;
};

} // namespace cere
