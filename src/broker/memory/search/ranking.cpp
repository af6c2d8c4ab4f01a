#include "broker/memory/search/ranking.h"

#include "broker/memory/search/weights.h"

#include <cmath>
#include <future>
#include <unordered_map>

namespace cere::memory {
namespace {

constexpr size_t mostWords = 24;
constexpr size_t candidatesPerRoute = 128;
/// From this many vectors, they are scanned while the words are scored.
constexpr size_t worthAThread = 20'000;
/// In log-odds. A passage this far below the best is not worth a model's attention.
constexpr float unpromptedSpread = 5;
/// In standard deviations, for a passage that has none of the query's words.
constexpr float leastNearness = 2.5F;

class Ranking {
public:
    Ranking(const PassageIndex& index, const VectorIndex* vectors, const Search& search, WordScores& scores)
        : m_index(index), m_vectors(vectors), m_search(search), m_scores(scores) {
        if (m_vectors != nullptr && m_vectors->dimensions() == search.meaning.size()) {
            const auto* probe = &m_nearness.emplace(m_vectors->probe(search.meaning));
            const auto when = m_vectors->count() < worthAThread ? std::launch::deferred : std::launch::async;
            m_nearest = std::async(when, [this, probe] {
                return m_vectors->nearest(*probe, candidatesPerRoute,
                                          [this](Slot slot) { return admits(slot); });
            });
        }
        m_mix = m_nearness ? weights::withMeaning : weights::wordsAlone;
        readQuery();
        m_scores.compute(index, m_words, search.eligibility);
        m_perWordScore = m_mix.words + (m_mix.relativeWords / std::max(m_scores.bestPassage(), 1e-6F));
        m_perEpisodeScore = m_mix.episode / std::max(m_scores.bestEpisode(), 1e-6F);
    }

    std::vector<Hit> hits() {
        auto ranked = byWords();
        m_isAnchored = isAnchored(ranked);
        if (!m_isAnchored)
            std::erase_if(ranked, [&](const Scored& each) { return !isWitness(each.slot); });
        if (m_nearness)
            ranked = withMeaning(ranked, *m_nearness);
        promoteFullMatch(ranked);

        std::vector<Hit> hits;
        for (const auto& [score, slot] : ranked) {
            if (hits.size() < m_search.limit &&
                (!m_search.unprompted || score > ranked[0].score - unpromptedSpread))
                hits.push_back(explain(slot));
        }
        return hits;
    }

private:
    /// A speaker's name says whose words are wanted. It is not itself sought, unless nothing else is.
    void readQuery() {
        std::vector<std::pair<Lookup, const Query::Term*>> sought;
        decltype(sought) names;
        for (const auto& term : m_search.query.terms) {
            const auto speakers = m_index.speakersNamed(term.word);
            if (m_speakers.empty())
                m_speakers = speakers;
            else if (!speakers.empty() && !std::ranges::includes(speakers, m_speakers) &&
                     !std::ranges::includes(m_speakers, speakers))
                m_mix.speaker = weights::firstOfSpeakers;
            (term.isCapitalised && !speakers.empty() ? names : sought)
                .emplace_back(Lookup::of(m_index, term.stem), &term);
        }
        if (std::ranges::none_of(sought, [](const auto& each) { return each.first.findsAny(); }))
            sought.insert(sought.end(), names.begin(), names.end());
        std::ranges::sort(sought, {},
                          [](const auto& each) { return std::pair{-each.first.rarity, each.second}; });
        for (auto& [word, term] : sought) {
            if (!word.isVague)
                m_tellingRarities.push_back(word.rarity);
            if (word.findsAny() && m_words.size() < mostWords) {
                m_words.push_back(std::move(word));
                m_terms.push_back(term);
            }
        }
    }

    bool admits(Slot slot) const { return slot != noSlot && m_search.eligibility.admits(m_index, slot); }
    bool isWitness(Slot slot) const { return std::ranges::count(m_search.witnesses, slot) > 0; }
    bool isByNamedSpeaker(const PassageIndex::Passage& passage) const {
        return std::ranges::find(m_speakers, passage.speaker) != m_speakers.end();
    }
    bool isInPeriod(const PassageIndex::Passage& passage) {
        if (m_search.query.period && passage.day != m_lastDay.first) {
            m_lastDay = {passage.day, m_search.query.period->covers(QDate::fromJulianDay(passage.day),
                                                                    weights::daysAfterPeriod)};
        }
        return m_lastDay.second;
    }

    float scoreOf(Slot slot) {
        const auto& passage = m_index[slot];
        const auto tellsTime = static_cast<float>(passage.tellsTime);
        float score = passage.prior + (m_perWordScore * m_scores.ofPassage(slot)) +
                      (m_perEpisodeScore * m_scores.ofEpisode(passage.episode));
        score += static_cast<float>(isByNamedSpeaker(passage)) * m_mix.speaker;
        score += m_search.query.asksWhen ? tellsTime * weights::timeForWhen : 0;
        return isInPeriod(passage) ? score + m_mix.period + (tellsTime * weights::timeInPeriod) : score;
    }

    std::vector<Scored> byWords() {
        Best best{std::max(candidatesPerRoute, m_search.limit)};
        const auto offer = [&](Slot slot) {
            if (const float score = scoreOf(slot); best.wants(score) && admits(slot) && !isWitness(slot))
                best.offer({.score = score, .slot = slot});
        };
        for (const auto slot : m_scores.scored())
            offer(slot);
        // With few matches, what the speaker said in those episodes is the next best guess.
        const bool guesses = !m_speakers.empty() && m_scores.scored().size() < 5000;
        for (Slot slot = 0; (m_search.query.period || guesses) && slot < m_index.size(); ++slot) {
            const auto& passage = m_index[slot];
            if (m_scores.ofPassage(slot) == 0 &&
                (isInPeriod(passage) ||
                 (guesses && m_scores.ofEpisode(passage.episode) > 0 && isByNamedSpeaker(passage))))
                offer(slot);
        }
        for (const auto slot : m_search.witnesses) {
            if (admits(slot))
                best.offer({.score = scoreOf(slot) + weights::witness, .slot = slot});
        }
        return best.take();
    }

    /// Whether the query's words, speaker or date show that memory has something on its topic.
    bool isAnchored(const std::vector<Scored>& ranked) {
        if (ranked.empty())
            return false;
        const bool hasTopic = !m_tellingRarities.empty();
        if (isInPeriod(m_index[ranked[0].slot]) && (!hasTopic || !m_search.unprompted))
            return true;
        if (!m_search.unprompted && (!hasTopic || isByNamedSpeaker(m_index[ranked[0].slot])))
            return true;
        // In a large memory, some passage has one of any message's words.
        float needed = 0;
        if (m_search.unprompted && m_index.size() > 100) {
            for (size_t at = 0; at < std::min<size_t>(m_tellingRarities.size(), 4); ++at)
                needed += 0.25F * m_tellingRarities[at];
        }
        return std::ranges::any_of(ranked, [&](const Scored& each) { return coverage(each.slot) > needed; });
    }

    float coverage(Slot slot) const {
        float covered = 0;
        for (const auto& word : m_words) {
            if (!word.isVague)
                covered += word.isIn(slot) ? word.rarity : word.isRelatedIn(slot) ? word.relatedRarity : 0;
        }
        return covered;
    }

    /// With no other sign that memory has the topic, it is more than the best of so many reach by chance.
    float convincingNearness() const {
        const float byChance = std::sqrt(2 * std::log(static_cast<float>(m_vectors->count() + 1)));
        return m_isAnchored ? leastNearness : std::max(leastNearness, byChance + 0.5F);
    }

    std::vector<Scored> withMeaning(std::vector<Scored> candidates, const VectorIndex::Probe& probe) {
        const auto nearness = [&](Slot slot) { return admits(slot) ? probe(slot) : 0; };
        std::vector<Slot> others = m_search.suggested;
        for (const auto& near : m_nearest.get())
            others.push_back(near.slot);
        std::ranges::sort(others);
        others.erase(std::ranges::unique(others).begin(), others.end());
        for (const auto& candidate : candidates)
            std::erase(others, candidate.slot);
        const float convincing = convincingNearness();
        for (const auto slot : others) {
            if (admits(slot) &&
                (probe(slot) >= convincing || (m_isAnchored && isByNamedSpeaker(m_index[slot]))))
                candidates.push_back({.score = scoreOf(slot), .slot = slot});
        }

        std::unordered_map<quint32, float> nearestInEpisode;
        const auto note = [&](Slot slot) {
            const float near = nearness(slot);
            auto& nearest = nearestInEpisode[m_index[slot].episode];
            nearest = std::max(nearest, near);
            return near;
        };
        std::ranges::for_each(others, note);
        for (auto& [score, slot] : candidates)
            score += weights::meaning * note(slot);
        std::ranges::sort(candidates, std::greater{});

        const auto likeness =
            m_vectors->probeLike(std::span{candidates}.first(std::min<size_t>(candidates.size(), 3)));
        for (auto& [score, slot] : candidates) {
            const auto& passage = m_index[slot];
            score += (weights::meaningOfEpisode * nearestInEpisode[passage.episode]) +
                     (weights::likeTheBest * std::min(likeness(slot), 3.0F)) +
                     (weights::meaningOfNext * nearness(passage.next));
            if (passage.previous == noSlot)
                continue;
            const auto& previous = m_index[passage.previous];
            score += weights::meaningOfSecondPreceding * nearness(previous.previous);
            score += previous.asks ? weights::meaningOfQuestion * nearness(passage.previous) : 0;
        }
        std::ranges::sort(candidates, std::greater{});
        return candidates;
    }

    /// Whoever looks up a name or a code expects the passage that has it to come before its neighbours.
    void promoteFullMatch(std::vector<Scored>& ranked) {
        if (m_words.empty() || m_words.size() < m_tellingRarities.size())
            return;
        const auto full = std::ranges::find_if(ranked, [&](const Scored& each) {
            const auto& passage = m_index[each.slot];
            return (m_speakers.empty() || isByNamedSpeaker(passage)) &&
                   (!m_search.query.period || isInPeriod(passage)) &&
                   std::ranges::all_of(m_words, [&](const Lookup& word) { return word.isIn(each.slot); });
        });
        if (full != ranked.end())
            std::rotate(ranked.begin(), full, full + 1);
    }

    Hit explain(Slot slot) {
        Hit hit{.slot = slot,
                .byMeaning = m_nearness && (*m_nearness)(slot) >= 2,
                .bySpeaker = isByNamedSpeaker(m_index[slot]),
                .byTime = isInPeriod(m_index[slot]),
                .byGraph = isWitness(slot)};
        for (size_t at = 0; at < m_words.size(); ++at) {
            if (m_words[at].isIn(slot) || m_words[at].isRelatedIn(slot))
                hit.words.push_back(m_terms[at]->word);
        }
        hit.byNeighbour = hit.words.empty() && m_scores.ofEpisode(m_index[slot].episode) > 0;
        return hit;
    }

    const PassageIndex& m_index;
    const VectorIndex* m_vectors;
    const Search& m_search;
    WordScores& m_scores;
    std::optional<VectorIndex::Probe> m_nearness;
    weights::Mix m_mix{};
    std::vector<Lookup> m_words;
    std::vector<const Query::Term*> m_terms; ///< The term of each of `m_words`.
    std::vector<float> m_tellingRarities; ///< Of every word that is not vague, found or not. Highest first.
    std::vector<quint16> m_speakers;
    std::pair<qint32, bool> m_lastDay;
    float m_perWordScore = 0;
    float m_perEpisodeScore = 0;
    bool m_isAnchored = false;
    std::future<std::vector<Scored>> m_nearest; ///< Last, so that it ends while the rest still stands.
};

} // namespace

std::vector<Hit> rank(const PassageIndex& index, const VectorIndex* vectors, const Search& search,
                      WordScores& scores) {
    return Ranking{index, vectors, search, scores}.hits();
}

} // namespace cere::memory
