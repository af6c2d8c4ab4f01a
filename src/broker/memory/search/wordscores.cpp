#include "broker/memory/search/wordscores.h"

#include "broker/memory/search/lexicon.h"
#include "broker/memory/search/weights.h"

#include <cmath>

namespace cere::memory {
namespace {

/// So many matches of rarer words leave no place among the best for a passage with none of them.
constexpr size_t ampleMatches = 20'000;

float rarityOf(size_t found, size_t total) {
    const auto holding = static_cast<float>(std::min(found, total));
    return std::pow(std::log1p((static_cast<float>(total) - holding + 0.5F) / (holding + 0.5F)),
                    weights::rarityPower);
}

bool lists(const PassageIndex::Postings& postings, Slot slot) {
    return std::ranges::binary_search(postings, slot, {}, [](auto posting) { return Slot{posting.slot}; });
}

} // namespace

Lookup Lookup::of(const PassageIndex& index, std::string_view stem) {
    Lookup word{
        .exact = index.find(stem), .related = index.findRelated(stem), .isVague = lexicon::isVague(stem)};
    auto found = word.exact != nullptr ? word.exact->size() : 0;
    // Among a handful of passages no word is rare, and yet a match says as much as among many.
    const size_t total = std::max<size_t>(index.size(), 100);
    word.rarity = rarityOf(found, total);
    for (const auto* postings : word.related)
        found += postings->size();
    word.relatedRarity = weights::relatedWord * rarityOf(found, total);
    return word;
}

bool Lookup::isIn(Slot slot) const {
    return exact != nullptr && lists(*exact, slot);
}

bool Lookup::isRelatedIn(Slot slot) const {
    return std::ranges::any_of(related, [&](const auto* postings) { return lists(*postings, slot); });
}

void WordScores::Sums::reset(size_t size) {
    for (const auto at : used)
        cells[at] = {};
    used.clear();
    cells.resize(size);
    isUsed.assign(size, false);
    best = 0;
}

inline void WordScores::Sums::offer(quint32 at, quint32 word, float score) {
    auto& cell = cells[at];
    if (cell.word == 0) {
        used.push_back(at);
        isUsed[at] = true;
    }
    const float earlier = cell.word == word ? cell.ofWord : 0;
    cell.word = word;
    cell.ofWord = std::max(earlier, score);
    cell.total += cell.ofWord - earlier;
    best = std::max(best, cell.total);
}

inline void WordScores::spread(const PassageIndex& index, Slot slot, quint32 word, float score) {
    const auto& passage = index[slot];
    m_passages.offer(slot, word, score);
    m_episodes.offer(passage.episode, word, score);
    if (passage.next != noSlot) {
        m_passages.offer(passage.next, word, score * (passage.asks ? weights::answer : weights::following));
        if (const auto second = index[passage.next].next; second != noSlot)
            m_passages.offer(second, word, score * weights::following);
    }
    if (passage.previous != noSlot) {
        m_passages.offer(passage.previous, word, score * weights::preceding);
        if (const auto second = index[passage.previous].previous; second != noSlot)
            m_passages.offer(second, word, score * weights::secondPreceding);
    }
}

void WordScores::compute(const PassageIndex& index, std::span<const Lookup> words,
                         const Eligibility& eligibility) {
    m_passages.reset(index.size());
    m_episodes.reset(index.episodeCount());
    constexpr float floor = weights::saturation * (1 - weights::lengthBias);
    const float perWord = weights::saturation * weights::lengthBias / index.averageLength();

    quint32 number = 0;
    size_t matches = 0;
    const auto add = [&](const PassageIndex::Postings& postings, float rarity) {
        const bool onlyAdds = matches >= ampleMatches / 20 && matches + postings.size() > ampleMatches;
        for (const auto posting : postings) {
            if ((onlyAdds && !m_passages.isUsed[posting.slot]) || !eligibility.admits(index, posting.slot))
                continue;
            ++matches;
            const auto count = static_cast<float>(posting.count);
            const auto length = static_cast<float>(index[posting.slot].length);
            spread(index, posting.slot, number,
                   rarity * count * (weights::saturation + 1) / (count + floor + (perWord * length)));
        }
    };
    for (const auto& word : words) {
        ++number;
        if (word.exact != nullptr)
            add(*word.exact, word.rarity);
        for (const auto* postings : word.related)
            add(*postings, word.relatedRarity);
    }
}

} // namespace cere::memory
