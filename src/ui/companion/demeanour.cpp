#include "ui/companion/demeanour.h"

namespace cere::ui {

Demeanour& Demeanour::instance() {
    static Demeanour demeanour;
    return demeanour;
}

void Demeanour::setLively(bool lively) {
    if (std::exchange(m_lively, lively) != lively)
        emit livelyChanged();
}

void Demeanour::setMood(Mood mood) {
    if (std::exchange(m_mood, mood) != mood)
        emit moodChanged();
}

void Demeanour::setFace(const QString& expression) {
    if (std::exchange(m_face, expression) != expression)
        emit faceChanged();
}

void Demeanour::setSpeech(std::optional<double> level) {
    const auto before = std::exchange(m_speech, level);
    if (before != level)
        emit speechChanged();
    if (before.has_value() != level.has_value())
        emit speakingChanged();
}

void Demeanour::setHearing(bool hearing) {
    if (std::exchange(m_hearing, hearing) != hearing)
        emit hearingChanged();
}

} // namespace cere::ui
