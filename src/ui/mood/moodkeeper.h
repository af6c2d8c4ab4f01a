#pragma once

#include "ui/mood/mood.h"

#include <chrono>
#include <optional>

namespace cere::ui {

/// Settles her mood, so that it neither flickers while a reply streams nor stays for ever. It has no clock.
class MoodKeeper {
public:
    using Time = std::chrono::steady_clock::time_point;
    static constexpr std::chrono::milliseconds hold{650};
    static constexpr std::chrono::seconds lifetime{60};

    Mood mood() const { return m_mood; }
    /// A mood that she already has stays until it has been held; the latest offer then replaces it.
    void offer(Mood mood, Time now);
    void advance(Time now);
    /// When `advance()` will next have something to do.
    std::optional<Time> nextChange() const;

private:
    Mood m_mood = Mood::Neutral;
    Mood m_offered = Mood::Neutral;
    Time m_changedAt;
    Time m_offeredAt;
};

} // namespace cere::ui
