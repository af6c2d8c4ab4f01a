#pragma once

#include "ui/companion/rig.h"

namespace cere::ui {

/// Her joints, each on a spring. Only their goals ever change at a stroke, so no interruption makes her jump.
class Body {
public:
    /// What her joints are pulled towards.
    struct Aim {
        Pose pose;
        double pace = 0; ///< Radians a second.
        bool planted = true;
        bool showsVariants = true; ///< Hands and face change only once the joints are well on their way.
    };

    explicit Body(const Rig& rig);

    /// Puts her in `pose` at once, motionless.
    void reset(const Pose& pose);
    /// Keep `seconds` to a few thousandths.
    void advance(const Aim& aim, double seconds);
    /// She was moved `across` while held at `grip`, both in the rig's units.
    void drag(QPointF grip, double across);

    Pose pose() const;
    /// From 0, while her legs are free, to 1, while she stands on them.
    double footing() const { return m_footing; }
    /// How far she is off the ground, in the rig's units.
    double height() const;
    /// About how fast her quickest part moves, or is about to, in the rig's units a second.
    double speed() const { return m_speed; }

private:
    double trailingTurn(const Rig::Trailer& trailer) const;
    void swing(double seconds);

    const Rig& m_rig;
    Pose m_pose;
    Pose m_velocity;
    double m_speed = 0;
    double m_footing = 1;
    double m_footingVelocity = 0;

    QPointF m_grip;
    QPointF m_pivot; ///< Glides to the grip, which may change while she still swings.
    QPointF m_pivotVelocity;
    double m_drift = 0; ///< How far she was dragged just now.
    double m_angle = 0;
    double m_angularVelocity = 0;
};

} // namespace cere::ui
