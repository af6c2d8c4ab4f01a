#pragma once

#include "ui/companion/repertoire.h"

namespace cere::ui {

/// Chooses the clip that plays, and keeps its place. Nothing is queued: a reaction that is outranked or
/// replaced is gone for good.
class Director {
public:
    explicit Director(const Repertoire& repertoire) : m_repertoire(repertoire) {}

    /// What she shows while nothing outranks it.
    void setSituation(Cue cue);
    /// `Hovered`, `Carried`, or nothing.
    void setHandling(std::optional<Cue> cue);
    /// Plays a clip once.
    void react(Cue cue);
    void advance(double seconds);
    /// Drops any reaction, and starts what is held from its beginning.
    void rewind();

    Cue situation() const { return m_situation; }
    Cue playing() const { return m_playing; }
    const Key& key() const { return m_repertoire.clip(m_playing).keys[m_key]; }
    /// Seconds since the key began.
    double keyTime() const { return m_keyTime; }

private:
    int priority(Cue cue) const { return m_repertoire.clip(cue).priority; }
    void choose();
    void start(Cue cue);

    const Repertoire& m_repertoire;
    Cue m_situation = Cue::Resting;
    std::optional<Cue> m_handling;
    Cue m_playing = Cue::Resting;
    bool m_reacting = false;
    qsizetype m_key = 0;
    double m_keyTime = 0;
};

} // namespace cere::ui
