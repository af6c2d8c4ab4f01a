#include "ui/companion/blinks.h"

#include "base/result.h"

namespace cere::ui {
namespace {

constexpr Blinks::Duration lidTime{45};
constexpr std::array blinkLids{"half"_L1, "closed"_L1, "closed"_L1, "half"_L1};

bool isShut(const QString& eye) {
    return eye == "happy"_L1 || eye == "closed"_L1 || eye == "wink"_L1;
}

} // namespace

Blinks::Blinks(quint32 seed) : m_random(seed) {
    pause();
}

void Blinks::advance(Duration elapsed) {
    m_time += elapsed;
    if (m_time >= lidTime * std::ssize(blinkLids))
        pause();
}

void Blinks::pause() {
    m_time = -Duration{m_random.bounded(m_pauses.shortest, m_pauses.longest + 1)};
}

void Blinks::apply(const Rig& rig, Pose& pose) const {
    if (!isBlinking())
        return;
    for (const auto& id : {u"eye-l"_s, u"eye-r"_s}) {
        if (const auto eye = rig.indexOf(id); eye >= 0 && !isShut(pose[eye].variant))
            pose[eye].variant = blinkLids.at(m_time / lidTime);
    }
}

Blinks::Duration Blinks::untilChange() const {
    return isBlinking() ? lidTime - (m_time % lidTime) : -m_time;
}

} // namespace cere::ui
