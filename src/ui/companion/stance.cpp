#include "ui/companion/stance.h"

#include "base/result.h"

#include <QtMath>

namespace cere::ui {

Stance::Stance(const Rig& rig) : m_rig(rig), m_hips(rig.indexOf(u"hips"_s)) {
    if (m_hips < 0)
        return;
    auto rest = rig.pose(u"rest"_s);
    rest.first() = {}; // The root carries her feet with it.
    const auto world = rig.transforms(rest);
    for (const auto side : {"-l"_L1, "-r"_L1}) {
        const auto thigh = rig.indexOf(u"thigh"_s + side);
        const auto shin = rig.indexOf(u"shin"_s + side);
        if (thigh < 0 || shin < 0)
            continue;
        m_legs.append({.thigh = thigh,
                       .shin = shin,
                       .knee = world[shin].map(rig.parts()[shin].pivot),
                       .shinAngle = rest[m_hips].rotation + rest[thigh].rotation + rest[shin].rotation});
    }
}

/// The thigh turns to reach the knee, and slides under the hips by what is left over. Seen from the front,
/// that looks like a bent leg.
void Stance::plant(Pose& pose, double weight) const {
    const auto& parts = m_rig.parts();
    for (const auto& leg : m_legs) {
        const auto hips = pose[m_hips];
        auto& thigh = pose[leg.thigh];
        auto& shin = pose[leg.shin];
        const auto hipsPivot = parts[m_hips].pivot;
        const auto knee =
            hipsPivot +
            QTransform{}.rotate(-hips.rotation).map(leg.knee - hipsPivot - QPointF{hips.x, hips.y});
        const auto reach = knee - parts[leg.thigh].pivot - QPointF{thigh.x, 0};

        const auto drawn = parts[leg.shin].pivot + QPointF{shin.x, shin.y} - parts[leg.thigh].pivot;
        const QPointF bone{drawn.x() * thigh.scaleX, drawn.y() * thigh.scaleY};
        const double length = std::max(std::hypot(bone.x(), bone.y()), 1.0);
        const double direction = std::acos(std::clamp(reach.x() / length, -0.9, 0.9));
        const double turn = qRadiansToDegrees(direction - std::atan2(bone.y(), bone.x()));

        thigh.rotation = std::lerp(thigh.rotation, turn, weight);
        thigh.y = std::lerp(thigh.y, reach.y() - (length * std::sin(direction)), weight);
        shin.rotation = std::lerp(shin.rotation, leg.shinAngle - hips.rotation - turn, weight);
    }
}

} // namespace cere::ui
