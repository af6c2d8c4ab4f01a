#include "ui/voice/lips.h"

#include "ui/companion/demeanour.h"

#include <cmath>

namespace cere::ui {
namespace {

/// For an engine that plays its own sound: only when it speaks is known, so syllables are imitated.
constexpr std::array imitatedLevels{20, 65, 80, 45, 15, 55, 70, 30, 60, 85, 50, 10, 40, 75, 55, 25, 60};
/// Lips close on consonants, which are far from silent.
constexpr double lipContrast = 1.5;

} // namespace

Lips::Lips() {
    m_tick.setInterval(60ms);
    m_tick.callOnTimeout([this] { move(); });
}

void Lips::follow(const protocol::Playback& playback) {
    m_levels = playback.levels;
    m_sinceLevels.start();
    if (!playback.sounding) {
        m_tick.stop();
        Demeanour::instance().setSpeech(std::nullopt);
    } else if (!m_tick.isActive()) {
        m_tick.start();
        move();
    }
}

void Lips::move() {
    const auto step = std::chrono::milliseconds{m_sinceLevels.elapsed()} / protocol::Playback::levelStep;
    const auto level =
        m_levels.isEmpty() ? imitatedLevels.at(step % imitatedLevels.size()) : m_levels.value(step);
    Demeanour::instance().setSpeech(std::pow(static_cast<double>(level) / 100, lipContrast));
}

} // namespace cere::ui
