#include "ui/companion/performance.h"

namespace cere::ui {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr auto springStep = 8ms;

} // namespace

Performance::Performance(const Catalog& catalog, const Rig& rig, quint32 seed)
    : m_rig(rig), m_repertoire(catalog, rig), m_director(m_repertoire, seed), m_blinks(seed) {
    setTemperament({});
}

void Performance::setTemperament(const Temperament& temperament) {
    const auto& catalog = m_repertoire.catalog();
    const auto profile = catalog.profile(temperament.profile);
    m_director.setTemperament(temperament);
    m_blinks.setCadence(profile.blink);
    m_wantedLife = profile.life * catalog.manner(temperament.mood).life;
    for (auto& size : m_wantedLife.sizes)
        size *= temperament.intensity / 100.0;
}

void Performance::advance(Duration elapsed) {
    for (auto left = elapsed; left > 0ms; left -= springStep) {
        const auto seconds = Seconds{std::min(left, springStep)}.count();
        m_director.advance(seconds);
        m_body.advance(aim(), seconds);
    }
    live(Seconds{elapsed}.count());
    m_blinks.advance(elapsed);
}

Body::Aim Performance::aim() const {
    const auto& key = m_director.key();
    auto pose = m_repertoire.goal(key, m_director.keyTime(), m_director.temperament().intensity / 100.0);
    m_repertoire.turnGaze(pose, m_heading);
    return {.pose = std::move(pose),
            .pace = key.pace,
            .planted = key.planted,
            .showsVariants = m_director.keyTime() * key.pace > 1.5};
}

void Performance::live(double seconds) {
    const double share = 1 - std::exp(-seconds);
    m_life.pace = std::lerp(m_life.pace, m_wantedLife.pace, share);
    std::ranges::transform(m_life.sizes, m_wantedLife.sizes, m_life.sizes.begin(),
                           [share](double size, double wanted) { return std::lerp(size, wanted, share); });
    m_lifeTime += seconds * m_life.pace;
}

void Performance::freeze() {
    const auto& clip = m_repertoire.clip(m_repertoire.catalog().cmouthFor(m_director.situation()).value(0));
    m_director.rewind();
    m_body.reset(m_repertoire.goal(clip.keys.first(), 0, 1));
    m_mouth = Mouth::Silent;
    m_lifeTime = 0;
    m_blinks.pause();
}

Pose Performance::pose() const {
    auto pose = m_body.pose();
    for (qsizetype channel = 0; channel < m_repertoire.life().size(); ++channel)
        m_repertoire.life()[channel].apply(pose, m_lifeTime, m_life.sizes.at(channel));
    m_stance.plant(pose, m_body.footing());
    m_blinks.apply(m_rig, pose);
    shapeMouth(m_rig, pose, m_mouth);
    return pose;
}

double Performance::lift() const {
    constexpr double carriedHeight = 22;
    return std::clamp(m_body.height() / carriedHeight, 0.0, 1.0);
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
    const auto untilKey =
        std::chrono::ceil<Duration>(Seconds{std::min(m_director.untilChange(), 1.0)}) + springStep;
    return std::max(frameTime, std::min({frameTimeForSpeed(), m_blinks.untilChange(), untilKey}));
}

} // namespace cere::ui
