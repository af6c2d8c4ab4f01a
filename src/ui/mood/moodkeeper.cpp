#include "ui/mood/moodkeeper.h"

namespace cere::ui {

void MoodKeeper::offer(Mood mood, Time now) {
    m_offered = mood;
    m_offeredAt = now;
    advance(now);
}

void MoodKeeper::advance(Time now) {
    if (now >= m_offeredAt + lifetime)
        m_offered = Mood::Neutral;
    if (m_offered == m_mood || (m_mood != Mood::Neutral && now < m_changedAt + hold))
        return;
    m_mood = m_offered;
    m_changedAt = now;
}

std::optional<MoodKeeper::Time> MoodKeeper::nextChange() const {
    if (m_mood == Mood::Neutral)
        return std::nullopt;
    return m_offered == m_mood ? m_offeredAt + lifetime : m_changedAt + hold;
}

} // namespace cere::ui
