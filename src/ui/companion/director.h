#pragma once

#include "ui/companion/bag.h"
#include "ui/companion/repertoire.h"

namespace cere::ui {

/// What shapes the acting that she does of her own accord.
struct Temperament {
    QString profile = u"natural"_s;
    int energy = 50;     ///< From 0, for no idle gestures, to 100.
    int intensity = 100; ///< In percent.
    Mood mood = Mood::Neutral;

    bool operator==(const Temperament&) const = default;
};

/// Chooses the clip that plays, and keeps its place. Nothing is queued: a reaction that is outranked or
/// replaced is gone for good.
class Director {
public:
    Director(Repertoire& repertoire, quint32 seed);

    const Temperament& temperament() const { return m_temperament; }
    void setTemperament(const Temperament& temperament);
    /// What she shows while nothing outranks it.
    void setSituation(Cue cue);
    /// `Hovered`, `Carried`, or nothing.
    void setHandling(std::optional<Cue> cue);
    /// Plays one of the cue's clips once, and gives whether it could. `Moved` plays at most every six
    /// seconds.
    bool react(Cue cue);
    /// Plays that clip once, in place of anything that the pointer could interrupt.
    bool perform(const QString& clip);
    void advance(double seconds);
    /// Drops any reaction, and starts what is held from its beginning.
    void rewind();

    Cue situation() const { return m_situation; }
    std::optional<Cue> handling() const { return m_handling; }
    Cue playing() const { return m_playing; }
    QString clipName() const { return m_clipName; }
    const Key& key() const { return m_clip->keys[m_key]; }
    /// Seconds since the key began.
    double keyTime() const { return m_keyTime; }
    /// Seconds until the next key or gesture.
    double untilChange() const;

private:
    int priority(Cue cue) const { return m_repertoire.catalog().priority(cue); }
    Cue held() const;
    double keyDuration() const;
    void choose();
    void start(Cue cue, const QString& clip);
    void startReaction(Cue cue, const QString& clip, int rank);
    void planIdleGesture();
    Bag& bagOf(Cue cue);

    Repertoire& m_repertoire;
    QRandomGenerator m_random;
    Temperament m_temperament;
    std::map<Cue, Bag> m_bags;
    Cue m_situation = Cue::Resting;
    std::optional<Cue> m_handling;

    Cue m_playing = Cue::Resting;
    std::optional<int> m_reactionRank; ///< Nothing while she plays what is held.
    QString m_clipName;
    const Clip* m_clip = nullptr;
    qsizetype m_key = 0;
    double m_keyTime = 0;
    double m_tempo = 1;
    double m_untilIdleGesture = 0;
    double m_untilMovedAgain = 0;
};

} // namespace cere::ui
