#pragma once

#include "broker/memory/search/passageindex.h"

#include <span>

namespace cere::memory {

/// Which passages a search may use. One that is left out lends nothing to its neighbours either.
struct Eligibility {
    bool includesLocal = true;
    std::vector<Slot> excluded; ///< Sorted.

    bool admits(const PassageIndex& index, Slot slot) const {
        return (includesLocal || !index[slot].localOnly) &&
               (excluded.empty() || !std::ranges::binary_search(excluded, slot));
    }
};

/// One word of a query, with the passages that have it or a word related to it.
struct Lookup {
    const PassageIndex::Postings* exact = nullptr;
    std::vector<const PassageIndex::Postings*> related;
    float rarity = 0;
    float relatedRarity = 0;
    bool isVague = false;

    static Lookup of(const PassageIndex& index, std::string_view stem);
    bool findsAny() const { return exact != nullptr || !related.empty(); }
    /// Whether the passage has the word itself.
    bool isIn(Slot slot) const;
    bool isRelatedIn(Slot slot) const;
};

/// BM25 for a conversation. For each word, a passage takes the best of its own score and a share of its
/// neighbours', since an answer seldom repeats the question. Its buffers serve one search after another.
class WordScores {
public:
    /// `words` come rarest first. In a very large memory, the commonest only add to what rarer ones found.
    void compute(const PassageIndex& index, std::span<const Lookup> words, const Eligibility& eligibility);

    float ofPassage(Slot slot) const { return m_passages.cells[slot].total; }
    float ofEpisode(quint32 episode) const { return m_episodes.cells[episode].total; }
    float bestPassage() const { return m_passages.best; }
    float bestEpisode() const { return m_episodes.best; }
    /// The passages whose score is not 0.
    std::span<const Slot> scored() const { return m_passages.used; }

private:
    /// Sums, over words, the highest score offered for each.
    struct Sums {
        struct Cell {
            float total = 0;
            float ofWord = 0;
            quint32 word = 0;
        };

        void reset(size_t size);
        void offer(quint32 at, quint32 word, float score);

        std::vector<Cell> cells;
        std::vector<quint32> used;
        std::vector<bool> isUsed;
        float best = 0;
    };

    void spread(const PassageIndex& index, Slot slot, quint32 word, float score);

    Sums m_passages;
    Sums m_episodes;
};

} // namespace cere::memory
