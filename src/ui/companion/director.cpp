#include "ui/companion/director.h"

namespace cere::ui {
namespace {

constexpr double secondsBetweenMoodReactions = 6;
/// A clip that is played once ends, even if its last key is held.
constexpr double longestKeyOfReaction = 6;
constexpr double heldKeyOfReaction = 2.5;

} // namespace

Director::Director(Repertoire& repertoire, quint32 seed) : m_repertoire(repertoire), m_random(seed) {
    rewind();
}

void Director::setTemperament(const Temperament& temperament) {
    const auto before = std::exchange(m_temperament, temperament);
    if (before.profile != temperament.profile)
        m_bags.erase(Cue::Idling);
    if (before.profile != temperament.profile || before.energy != temperament.energy)
        planIdleGesture();
}

void Director::setSituation(Cue cue) {
    m_situation = cue;
    choose();
}

void Director::setHandling(std::optional<Cue> cue) {
    m_handling = cue;
    choose();
}

bool Director::react(Cue cue) {
    if (priority(cue) < m_reactionRank.value_or(priority(m_playing)))
        return false;
    const auto manner = m_repertoire.catalog().manner(m_temperament.mood);
    if (cue == Cue::Moved && (manner.reaction.isEmpty() || m_untilMovedAgain > 0))
        return false;
    if (cue == Cue::Moved)
        m_untilMovedAgain = secondsBetweenMoodReactions;
    startReaction(cue, cue == Cue::Moved ? manner.reaction : bagOf(cue).draw(m_random, manner.preferred),
                  priority(cue));
    return true;
}

bool Director::perform(const QString& clip) {
    if (priority(Cue::Clicked) < m_reactionRank.value_or(priority(m_playing)))
        return false;
    startReaction(Cue::Idling, clip, priority(Cue::Clicked));
    return true;
}

void Director::advance(double seconds) {
    m_untilMovedAgain -= seconds;
    m_keyTime += seconds * m_tempo;
    if (m_playing == Cue::Resting)
        m_untilIdleGesture -= seconds;
    if (m_playing == Cue::Resting && m_untilIdleGesture <= 0) {
        planIdleGesture();
        react(Cue::Idling);
    }
    if (m_keyTime < keyDuration())
        return;
    if (m_key + 1 < m_clip->keys.size()) {
        ++m_key;
        m_keyTime = 0;
    } else if (m_reactionRank) {
        rewind();
    } else {
        start(m_playing, bagOf(m_playing).draw(m_random));
    }
}

void Director::rewind() {
    m_reactionRank.reset();
    start(held(), bagOf(held()).drawFirst());
    planIdleGesture();
}

double Director::untilChange() const {
    const double untilKey = (keyDuration() - m_keyTime) / m_tempo;
    return m_playing == Cue::Resting ? std::min(untilKey, m_untilIdleGesture) : untilKey;
}

Cue Director::held() const {
    return m_handling && priority(*m_handling) > priority(m_situation) ? *m_handling : m_situation;
}

double Director::keyDuration() const {
    return m_reactionRank && key().duration > longestKeyOfReaction ? heldKeyOfReaction : key().duration;
}

void Director::choose() {
    if (m_reactionRank ? *m_reactionRank < priority(held()) : m_playing != held())
        rewind();
}

void Director::start(Cue cue, const QString& clip) {
    m_playing = cue;
    m_clipName = clip;
    m_clip = &m_repertoire.clip(clip);
    m_key = 0;
    m_keyTime = 0;
    m_tempo = 1 + (m_clip->variation * (m_random.bounded(2.0) - 1));
}

void Director::startReaction(Cue cue, const QString& clip, int rank) {
    m_reactionRank = rank;
    start(cue, clip);
}

void Director::planIdleGesture() {
    if (m_temperament.energy <= 0 || bagOf(Cue::Idling).isEmpty()) {
        m_untilIdleGesture = qInf();
        return;
    }
    constexpr double energyPerDoubling = 30;
    const auto pause = m_repertoire.catalog().profile(m_temperament.profile).pause;
    const double haste = std::exp2((m_temperament.energy - Temperament{}.energy) / energyPerDoubling);
    m_untilIdleGesture = m_random.bounded(pause.shortest, pause.longest + 1) / haste / 1000;
}

Bag& Director::bagOf(Cue cue) {
    const auto& catalog = m_repertoire.catalog();
    if (!m_bags.contains(cue))
        m_bags[cue] = Bag{cue == Cue::Idling ? catalog.profile(m_temperament.profile).gestures
                                             : catalog.cmouthFor(cue)};
    return m_bags[cue];
}

} // namespace cere::ui
