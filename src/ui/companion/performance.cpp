#include "ui/companion/performance.h"

#include <numbers>

namespace cere::ui {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr auto springStep = 8ms;
constexpr auto breathTime = 4200ms;

} // namespace

Performance::Performance(const Rig& rig, quint32 seed) : m_rig(rig), m_blinks(seed) {}

void Performance::advance(Duration elapsed) {
    for (auto left = elapsed; left > 0ms; left -= springStep) {
        const auto seconds = Seconds{std::min(left, springStep)}.count();
        m_director.advance(seconds);
        m_body.advance(m_director.key(), m_director.keyTime(), seconds);
    }
    m_now += elapsed;
    m_blinks.advance(elapsed);
}

void Performance::freeze() {
    m_director.rewind();
    m_body.reset(m_repertoire.clip(m_director.situation()).keys.first().pose);
    m_now = {};
    m_blinks.pause();
}

Pose Performance::pose() const {
    auto pose = m_body.pose();
    displace(pose, m_repertoire.breath(),
             (1 - std::cos(2 * std::numbers::pi * (Seconds{m_now} / breathTime))) / 2);
    m_blinks.apply(m_rig, pose);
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
    const Seconds keyLeft{std::min(m_director.key().duration - m_director.keyTime(), 1.0)};
    const auto untilKey = std::chrono::ceil<Duration>(keyLeft) + springStep;
    return std::max(frameTime, std::min({frameTimeForSpeed(), m_blinks.untilChange(), untilKey}));
}

} // namespace cere::ui
