#pragma once

#include "ui/companion/blinks.h"
#include "ui/companion/body.h"
#include "ui/companion/director.h"

namespace cere::ui {

/// All that she does, as a function of her cues and of time: clips, breath and blinks. It has no clock.
class Performance {
public:
    using Duration = std::chrono::milliseconds;
    static constexpr Duration frameTime{16};
    static constexpr Duration calmFrameTime{200};

    Performance(const Rig& rig, quint32 seed);
    Q_DISABLE_COPY_MOVE(Performance)
    ~Performance() = default;

    Director& director() { return m_director; }
    const Director& director() const { return m_director; }
    void drag(QPointF grip, double across) { m_body.drag(grip, across); }

    void advance(Duration elapsed);
    /// Drops any reaction, and takes the first pose of her situation at once.
    void freeze();

    Pose pose() const;
    /// Whether she only breathes and blinks.
    bool isCalm() const;
    /// The slower she moves, the longer a frame can stay.
    Duration untilNextFrame() const;

private:
    Duration frameTimeForSpeed() const;

    const Rig& m_rig;
    Repertoire m_repertoire{m_rig};
    Director m_director{m_repertoire};
    Body m_body{m_rig, m_repertoire};
    Blinks m_blinks;
    Duration m_now{};
};

} // namespace cere::ui
