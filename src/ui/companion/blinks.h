#pragma once

#include "ui/companion/catalog.h"
#include "ui/companion/rig.h"

#include <QRandomGenerator>

#include <chrono>

namespace cere::ui {

/// When she blinks, and where her lids are. It has no clock.
class Blinks {
public:
    using Duration = std::chrono::milliseconds;

    explicit Blinks(quint32 seed);

    void setCadence(Interval pauses) { m_pauses = pauses; }
    void advance(Duration elapsed);
    /// Opens her eyes, and starts the pause before the next blink.
    void pause();
    /// Lowers the lids in `pose` during a blink. Eyes that are shut already stay as they are.
    void apply(const Rig& rig, Pose& pose) const;
    bool isBlinking() const { return m_time >= Duration{}; }
    Duration untilChange() const;

private:
    QRandomGenerator m_random;
    Interval m_pauses = IdleProfile{}.blink;
    Duration m_time{}; ///< Negative before the blink.
};

} // namespace cere::ui
