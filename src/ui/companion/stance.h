#pragma once

#include "ui/companion/rig.h"

namespace cere::ui {

/// Keeps her feet where the rig's rest pose has them, whatever her hips do.
class Stance {
public:
    explicit Stance(const Rig& rig);

    /// At a `weight` of 0 her legs are free.
    void plant(Pose& pose, double weight) const;

private:
    struct Leg {
        qsizetype thigh = 0;
        qsizetype shin = 0;
        QPointF knee;
        double shinAngle = 0;
    };

    const Rig& m_rig;
    qsizetype m_hips;
    QList<Leg> m_legs;
};

} // namespace cere::ui
