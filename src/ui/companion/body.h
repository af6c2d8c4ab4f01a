#pragma once

#include "ui/companion/repertoire.h"

namespace cere::ui {

/// Her joints, each on a spring. Only their goals ever change at a stroke, so no interruption makes her jump.
class Body {
public:
    Body(const Rig& rig, const Repertoire& repertoire);

    /// Puts her in `pose` at once, motionless.
    void reset(const Pose& pose);
    /// Pulls her towards `key`, which began `keyTime` ago. Keep `seconds` to a few thousandths.
    void advance(const Key& key, double keyTime, double seconds);
    /// She was moved `across` while held at `grip`, both in the rig's units.
    void drag(QPointF grip, double across);

    Pose pose() const;
    /// About how fast her quickest part moves, or is about to, in the rig's units a second.
    double speed() const { return m_speed; }

private:
    double trailingTurn(const Trailer& trailer) const;
    void swing(double seconds);

    const Rig& m_rig;
    const Repertoire& m_repertoire;
    Pose m_pose;
    Pose m_velocity;
    double m_speed = 0;

    QPointF m_grip;
    QPointF m_pivot; ///< Glides to the grip, which may change while she still swings.
    QPointF m_pivotVelocity;
    double m_drift = 0; ///< How far she was dragged just now.
    double m_angle = 0;
    double m_angularVelocity = 0;
};

} // namespace cere::ui
