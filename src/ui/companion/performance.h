#pragma once

#include "ui/companion/blinks.h"
#include "ui/companion/body.h"
#include "ui/companion/director.h"
#include "ui/companion/mouth.h"
#include "ui/companion/stance.h"

namespace cere::ui {

/// All that she does, as a function of her cues and of time: clips, breath, sway, gaze and blinks. It has no
/// clock.
class Performance {
public:
    using Duration = std::chrono::milliseconds;
    static constexpr Duration frameTime{16};
    static constexpr Duration calmFrameTime{200};

    Performance(const Catalog& catalog, const Rig& rig, quint32 seed);
    Q_DISABLE_COPY_MOVE(Performance)
    ~Performance() = default;

    Director& director() { return m_director; }
    const Director& director() const { return m_director; }
    void setTemperament(const Temperament& temperament);
    /// Where she is going or looking. Each axis runs from -1 to 1.
    QPointF heading() const { return m_heading; }
    void setHeading(QPointF heading) { m_heading = heading; }
    Mouth mouth() const { return m_mouth; }
    void setMouth(Mouth shape) { m_mouth = shape; }
    void drag(QPointF grip, double across) { m_body.drag(grip, across); }

    void advance(Duration elapsed);
    /// Drops any reaction, and takes the first pose of her situation at once.
    void freeze();

    Pose pose() const;
    /// From 0, on the ground, to 1, while she is carried.
    double lift() const;
    /// Whether she only breathes, sways and blinks.
    bool isCalm() const;
    /// The slower she moves, the longer a frame can stay.
    Duration untilNextFrame() const;

private:
    Body::Aim aim() const;
    void live(double seconds);
    Duration frameTimeForSpeed() const;

    const Rig& m_rig;
    Repertoire m_repertoire;
    Director m_director;
    Body m_body{m_rig};
    Stance m_stance{m_rig};
    Blinks m_blinks;
    QPointF m_heading;
    Mouth m_mouth = Mouth::Silent;
    Life m_wantedLife;
    Life m_life; ///< Follows `m_wantedLife` slowly, so that a change of mood makes no jump.
    double m_lifeTime = 0;
};

} // namespace cere::ui
