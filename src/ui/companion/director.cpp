#include "ui/companion/director.h"

namespace cere::ui {

void Director::setSituation(Cue cue) {
    m_situation = cue;
    choose();
}

void Director::setHandling(std::optional<Cue> cue) {
    m_handling = cue;
    choose();
}

void Director::react(Cue cue) {
    if (priority(cue) < priority(m_playing))
        return;
    start(cue);
    m_reacting = true;
}

void Director::advance(double seconds) {
    m_keyTime += seconds;
    if (m_keyTime < key().duration)
        return;
    const auto& clip = m_repertoire.clip(m_playing);
    if (m_key + 1 < clip.keys.size() || clip.loops) {
        m_key = (m_key + 1) % clip.keys.size();
        m_keyTime = 0;
    } else {
        m_reacting = false;
        choose();
    }
}

void Director::rewind() {
    m_reacting = false;
    start(m_situation);
    choose();
}

void Director::choose() {
    const auto held = m_handling && priority(*m_handling) > priority(m_situation) ? *m_handling : m_situation;
    if (m_reacting && priority(m_playing) >= priority(held))
        return;
    m_reacting = false;
    if (held != m_playing)
        start(held);
}

void Director::start(Cue cue) {
    m_playing = cue;
    m_key = 0;
    m_keyTime = 0;
}

} // namespace cere::ui
