#include "ui/companion/performance.h"

#include "base/result.h"

#include <numbers>

namespace cere::ui {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr auto springStep = 8ms;
constexpr auto breathTime = 4200ms;
constexpr auto lidTime = 45ms;
constexpr std::array blinkLids{"half"_L1, "closed"_L1, "closed"_L1, "half"_L1};

bool isShut(const QString& eye) {
    return eye == "happy"_L1 || eye == "closed"_L1 || eye == "wink"_L1;
}

} // namespace

Performance::Performance(const Rig& rig, quint32 seed) : m_rig(rig), m_random(seed) {
    scheduleBlink();
}

void Performance::scheduleBlink() {
    m_nextBlink = m_now + Duration{m_random.bounded(2500, 6000)};
}

void Performance::advance(Duration elapsed) {
    for (auto left = elapsed; left > 0ms; left -= springStep) {
        const auto seconds = Seconds{std::min(left, springStep)}.count();
        m_director.advance(seconds);
        m_body.advance(m_director.key(), m_director.keyTime(), seconds);
    }
    m_now += elapsed;
    if (m_now >= m_nextBlink + (lidTime * std::ssize(blinkLids)))
        scheduleBlink();
}

void Performance::freeze() {
    m_director.rewind();
    m_body.reset(m_repertoire.clip(m_director.situation()).keys.first().pose);
    m_now = {};
    scheduleBlink();
}

Pose Performance::pose() const {
    auto pose = m_body.pose();
    displace(pose, m_repertoire.breath(),
             (1 - std::cos(2 * std::numbers::pi * (Seconds{m_now} / breathTime))) / 2);
    if (m_now < m_nextBlink)
        return pose;
    for (const auto& id : {u"eye-l"_s, u"eye-r"_s}) {
        if (const auto eye = m_rig.indexOf(id); eye >= 0 && !isShut(pose[eye].variant))
            pose[eye].variant = blinkLids.at((m_now - m_nextBlink) / lidTime);
    }
    return pose;
}

Performance::Duration Performance::frameTimeForSpeed() const {
    constexpr double unitsPerFrame = 1.2; // Under half a pixel, at her usual size.
    const Seconds time{unitsPerFrame / std::max(m_body.speed(), 1.0)};
    return std::clamp(std::chrono::floor<Duration>(time), frameTime, calmFrameTime);
}

bool Performance::isCalm() const {
    return frameTimeForSpeed() == calmFrameTime;
}

Performance::Duration Performance::untilNextFrame() const {
    const auto untilLid =
        m_now < m_nextBlink ? m_nextBlink - m_now : lidTime - ((m_now - m_nextBlink) % lidTime);
    const Seconds keyLeft{std::min(m_director.key().duration - m_director.keyTime(), 1.0)};
    const auto untilKey = std::chrono::ceil<Duration>(keyLeft) + springStep;
    return std::max(frameTime, std::min({frameTimeForSpeed(), untilLid, untilKey}));
}

} // namespace cere::ui
