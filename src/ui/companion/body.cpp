#include "ui/companion/body.h"

#include <QLineF>
#include <QtMath>

namespace cere::ui {
namespace {

struct Spring {
    double pace;    ///< Radians a second.
    double damping; ///< At 1, it just fails to overshoot.

    /// Gives a measure of the motion that is left.
    double pull(double& value, double& velocity, double goal, double seconds) const {
        constexpr double unseen = 1e-5; // Numbers left to dwindle further become slow to compute with.
        const double gap = goal - value;
        if (std::abs(gap) < unseen && std::abs(velocity) < unseen)
            return 0;
        velocity += ((pace * pace * gap) - (2 * damping * pace * velocity)) * seconds;
        value += velocity * seconds;
        return std::max(std::abs(velocity), std::abs(gap) * pace / 2);
    }
};

constexpr double jointDamping = 0.85;
constexpr double trailerDamping = 0.4;
constexpr double greatestTrail = 14;

constexpr Spring pendulum{.pace = 9, .damping = 0.4};
constexpr Spring gripGlide{.pace = 25, .damping = 1};
constexpr double driftMemory = 0.08;
constexpr double degreesPerDrift = 0.09;
constexpr double greatestSwing = 13;

constexpr qsizetype rootPart = 0;

} // namespace

Body::Body(const Rig& rig) : m_rig(rig) {
    reset(rig.pose(QStringLiteral("rest")));
}

void Body::reset(const Pose& pose) {
    m_pose = pose;
    m_velocity = Pose(pose.size(), {.scaleX = 0, .scaleY = 0, .variant = {}});
    m_speed = m_drift = m_angle = m_angularVelocity = m_footingVelocity = 0;
    m_footing = 1;
}

void Body::advance(const Aim& aim, double seconds) {
    const auto& goals = aim.pose;
    auto trailer = m_rig.trailers().begin();
    m_speed = 0;
    for (qsizetype part = 0; part < goals.size(); ++part) {
        auto& state = m_pose[part];
        auto& velocity = m_velocity[part];
        const bool trails = trailer != m_rig.trailers().end() && trailer->part == part;
        for (const auto& [name, number, reach] : channels) {
            Spring spring{.pace = aim.pace, .damping = jointDamping};
            double goal = goals[part].*number;
            if (trails && number == &PartState::rotation) {
                spring = {.pace = trailer->pace, .damping = trailerDamping};
                goal += trailingTurn(*trailer++);
            }
            m_speed = std::max(m_speed, reach * spring.pull(state.*number, velocity.*number, goal, seconds));
        }
        if (aim.showsVariants && !state.variant.isSharedWith(goals[part].variant))
            state.variant = goals[part].variant;
    }
    Spring{.pace = aim.pace, .damping = 1}.pull(m_footing, m_footingVelocity, aim.planted ? 1 : 0, seconds);
    swing(seconds);
}

double Body::trailingTurn(const Rig::Trailer& trailer) const {
    const auto& parts = m_rig.parts();
    const double height = parts[rootPart].pivot.y() - parts[trailer.part].pivot.y();
    double turning = m_angularVelocity;
    double sinking = -m_velocity[rootPart].scaleY * height;
    for (auto joint = parts[trailer.part].parent; joint >= 0; joint = parts[joint].parent) {
        turning += m_velocity[joint].rotation;
        sinking += m_velocity[joint].y;
    }
    const double turn = (trailer.wind * m_angle) + (trailer.lift * sinking) - (trailer.lag * turning);
    return std::clamp(turn, -greatestTrail, greatestTrail);
}

void Body::drag(QPointF grip, double across) {
    constexpr double greatestDrift = 2 * greatestSwing / degreesPerDrift;
    m_grip = grip;
    m_drift = std::clamp(m_drift + across, -greatestDrift, greatestDrift);
}

void Body::swing(double seconds) {
    m_drift = std::abs(m_drift) < 1e-3 ? 0 : m_drift * (1 - (seconds / driftMemory));
    gripGlide.pull(m_pivot.rx(), m_pivotVelocity.rx(), m_grip.x(), seconds);
    gripGlide.pull(m_pivot.ry(), m_pivotVelocity.ry(), m_grip.y(), seconds);

    // Held by the feet, a full swing would take her head out of her window.
    constexpr double roomForHead = 36;
    const double lever = std::max(QLineF{m_grip, m_rig.portraitView().center()}.length(), 1.0);
    const double limit = std::min(greatestSwing, qRadiansToDegrees(roomForHead / lever));
    const double goal = limit * std::tanh(m_drift * degreesPerDrift / greatestSwing);
    constexpr double reach = 8;
    m_speed = std::max(m_speed, reach * pendulum.pull(m_angle, m_angularVelocity, goal, seconds));
}

double Body::height() const {
    return -m_pose[rootPart].y;
}

Pose Body::pose() const {
    const auto arm = m_pivot - m_rig.parts()[rootPart].pivot;
    const auto shift = arm - QTransform{}.rotate(m_angle).map(arm);
    auto swung = m_pose;
    swung[rootPart].rotation += m_angle;
    swung[rootPart].x += shift.x();
    swung[rootPart].y += shift.y();
    return swung;
}

} // namespace cere::ui
