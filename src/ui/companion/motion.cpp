#include "ui/companion/motion.h"

#include "base/result.h"

#include <QEasingCurve>
#include <QRandomGenerator>

#include <numbers>

namespace cere::ui {
namespace {

// In milliseconds.
constexpr qint64 breathStepTime = 170;
constexpr qint64 blinkStepTime = 45;
constexpr qint64 changeTime = 320;
constexpr qint64 frameTime = 16;

constexpr std::array blinkLids{"half", "closed", "closed", "half"};
constexpr qint64 blinkTime = blinkStepTime * blinkLids.size();

Pose poseFor(const Rig& rig, Stance stance) {
    switch (stance) {
    case Stance::Working:
        return rig.pose(u"think"_s);
    case Stance::Waiting:
        return rig.pose(u"wave"_s);
    case Stance::Troubled:
        return rig.pose(u"rest"_s, u"concerned"_s);
    case Stance::Carried:
        return rig.pose(u"carried"_s);
    case Stance::Resting:
        break;
    }
    return rig.pose(u"rest"_s);
}

qint64 pauseBeforeBlink() {
    return QRandomGenerator::global()->bounded(2500, 6000);
}

} // namespace

Motion::Motion(const Rig& rig) : m_rig(rig), m_to(poseFor(rig, m_stance)), m_nextBlink(pauseBeforeBlink()) {
    m_clock.start();
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout(this, &Motion::advance);
}

void Motion::setStance(Stance stance) {
    if (std::exchange(m_stance, stance) == stance)
        return;
    m_from = body();
    m_to = poseFor(m_rig, stance);
    m_change.start();
    if (m_timer.isActive())
        advance();
}

void Motion::setRunning(bool running) {
    if (running)
        advance();
    else
        m_timer.stop();
}

void Motion::advance() {
    m_now = m_clock.elapsed();
    if (m_now >= m_nextBlink + blinkTime)
        m_nextBlink = m_now + pauseBeforeBlink();
    if (m_change.isValid() && m_change.hasExpired(changeTime)) {
        m_change.invalidate();
        emit stanceSettled();
    }
    const auto untilBlinkStep =
        m_now < m_nextBlink ? m_nextBlink - m_now : blinkStepTime - ((m_now - m_nextBlink) % blinkStepTime);
    const auto untilBreathStep = breathStepTime - (m_now % breathStepTime);
    m_timer.start(std::chrono::milliseconds{isChangingStance() ? frameTime
                                                               : std::min(untilBlinkStep, untilBreathStep)});
    emit moved();
}

int Motion::breathStep() const {
    // In and out are the same poses in reverse.
    const auto step = static_cast<int>(m_now / breathStepTime % (qint64{2} * breathSteps));
    return step <= breathSteps ? step : (2 * breathSteps) - step;
}

QString Motion::eyelid() const {
    return m_now < m_nextBlink ? QString{}
                               : QLatin1StringView{blinkLids.at((m_now - m_nextBlink) / blinkStepTime)};
}

std::optional<int> Motion::recurringStep() const {
    return isChangingStance() || !eyelid().isEmpty() ? std::nullopt : std::optional{breathStep()};
}

Pose Motion::body() const {
    if (!isChangingStance())
        return m_to;
    const auto progress = static_cast<double>(m_change.elapsed()) / changeTime;
    return blend(m_from, m_to, QEasingCurve{QEasingCurve::InOutCubic}.valueForProgress(progress));
}

Pose Motion::withBreath(Pose pose, int step) const {
    struct Sway {
        const char* part;
        double rise;
        double turn;
    };
    constexpr std::array sways{Sway{"torso", 3, 0},       Sway{"head", 1.5, 0.8},
                               Sway{"ponytail", 0, -3},   Sway{"cowlick", 0, 5},
                               Sway{"scarf-tail", 0, 4},  Sway{"upper-arm-r", 0, 2},
                               Sway{"coat-tail-r", 0, 2}, Sway{"coat-tail-l", 0, -2}};
    const double depth = (1 - std::cos(std::numbers::pi * step / breathSteps)) / 2;
    for (const auto& [id, rise, turn] : sways) {
        if (const auto part = m_rig.indexOf(QLatin1StringView{id}); part >= 0) {
            pose[part].y -= rise * depth;
            pose[part].rotation += turn * depth;
        }
    }
    return pose;
}

Pose Motion::poseAtBreath(int step) const {
    return withBreath(m_to, step);
}

Pose Motion::pose() const {
    auto pose = withBreath(body(), breathStep());
    const auto lid = eyelid();
    for (const auto& eye : {u"eye-l"_s, u"eye-r"_s}) {
        if (const auto part = m_rig.indexOf(eye); part >= 0 && !lid.isEmpty())
            pose[part].variant = lid;
    }
    return pose;
}

} // namespace cere::ui
