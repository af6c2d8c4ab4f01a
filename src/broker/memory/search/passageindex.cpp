#include "broker/memory/search/passageindex.h"

#include "broker/memory/search/lexicon.h"
#include "broker/memory/search/weights.h"
#include "broker/memory/search/words.h"

#include <QDateTime>

#include <cmath>

namespace cere::memory {
namespace {

/// A log or a listing has hundreds of new words, and is no more to the point for that.
constexpr int mostCounted = 12;
constexpr size_t mostSpellings = 1 << 18;

float damped(int count) {
    return std::log1p(static_cast<float>(std::min(count, mostCounted)));
}

/// Codes and paths that differ only in their endings are different things.
bool isPlainWord(std::string_view stem) {
    const auto letters = std::ranges::count_if(stem, [](char byte) { return (byte & 0xC0) != 0x80; });
    return letters >= 4 && stem.find_first_of("0123456789.") == std::string_view::npos;
}

} // namespace

void PassageIndex::add(const Entry& entry) {
    const auto slot = size();
    if (slot == capacity)
        return;
    const auto [episode, isNew] = m_episodes.try_emplace(entry.episode, m_lastOfEpisode.size());
    if (isNew)
        m_lastOfEpisode.push_back(noSlot);
    Passage passage{.previous = std::exchange(m_lastOfEpisode[episode->second], slot),
                    .episode = episode->second,
                    .day = dayOf(entry.time),
                    .speaker = speakerNumber(entry.speaker),
                    .asks = entry.text.contains('?'),
                    .localOnly = entry.localOnly};
    if (passage.previous != noSlot)
        m_passages[passage.previous].next = slot;

    int length = 0;
    int newWords = 0;
    int firstPerson = 0;
    bool hasName = false;
    forEachWord(entry.text, [&](const Word& word) {
        const auto& known = spelling(word.text);
        passage.tellsTime |= known.tellsTime;
        firstPerson += static_cast<int>(known.isFirstPerson);
        hasName |= word.isName;
        if (known.postings == nullptr)
            return;
        auto& postings = *known.postings;
        length += static_cast<int>(!word.isCompound);
        newWords += static_cast<int>(postings.empty() && !word.isCompound);
        if (postings.empty() || postings.back().slot != slot)
            postings.push_back({.slot = slot, .count = 1});
        else if (postings.back().count < 255)
            ++postings.back().count;
    });
    passage.length = std::min(length, 65'535);
    passage.prior = (weights::newWords * damped(newWords)) + (weights::firstPerson * damped(firstPerson)) +
                    (hasName ? weights::names : 0) + (passage.asks ? weights::asks : 0);
    m_totalLength += passage.length;
    m_passages.push_back(passage);
    m_rows.push_back(entry.row);
}

void PassageIndex::finishAdding() {
    m_spellings = std::vector<Spelling>{};
    m_misses = 0;
}

const PassageIndex::Spelling& PassageIndex::spelling(std::string_view word) {
    if (m_misses >= m_spellings.size() / 2 && m_spellings.size() < mostSpellings) {
        m_spellings = std::vector<Spelling>(std::max(size_t{256}, m_spellings.size() * 4));
        m_misses = 0;
    }
    auto& known = m_spellings[std::hash<std::string_view>{}(word) % m_spellings.size()];
    if (known.word != word) {
        ++m_misses;
        const auto stem = lexicon::stem(word);
        known = {.word = std::string{word},
                 .postings = stem.empty() ? nullptr : &m_stems[stem],
                 .tellsTime = lexicon::isTimeWord(word),
                 .isFirstPerson = lexicon::isFirstPerson(word)};
    }
    return known;
}

quint16 PassageIndex::speakerNumber(std::string_view name) {
    if (const auto found = m_speakers.find(name); found != m_speakers.end())
        return found->second;
    if (name.empty() || m_speakers.size() == std::numeric_limits<quint16>::max())
        return 0;
    const quint16 number = m_speakers.size() + 1;
    m_speakers.emplace(name, number);
    forEachWord(name, [&](const Word& word) { m_speakersByWord[std::string{word.text}].push_back(number); });
    return number;
}

qint32 PassageIndex::dayOf(qint64 time) {
    // Every zone's midnight falls on a quarter of an hour.
    if (const auto quarter = time / 900'000; quarter != m_lastDay.first)
        m_lastDay = {quarter, QDateTime::fromMSecsSinceEpoch(time).date().toJulianDay()};
    return m_lastDay.second;
}

Slot PassageIndex::slotOf(qint64 row) const {
    const auto found = std::ranges::lower_bound(m_rows, row);
    return found != m_rows.end() && *found == row ? static_cast<Slot>(found - m_rows.begin()) : noSlot;
}

float PassageIndex::averageLength() const {
    return m_totalLength == 0 ? 1 : static_cast<float>(m_totalLength) / static_cast<float>(size());
}

const PassageIndex::Postings* PassageIndex::find(std::string_view stem) const {
    const auto found = m_stems.find(stem);
    return found == m_stems.end() ? nullptr : &found->second;
}

std::vector<const PassageIndex::Postings*> PassageIndex::findRelated(std::string_view stem) const {
    std::vector<const Postings*> related;
    if (!isPlainWord(stem))
        return related;
    auto longer = m_stems.upper_bound(stem);
    for (int looked = 0; looked < 32 && longer != m_stems.end() && longer->first.starts_with(stem);
         ++looked, ++longer) {
        if (isPlainWord(longer->first))
            related.push_back(&longer->second);
    }
    for (stem.remove_suffix(1); isPlainWord(stem); stem.remove_suffix(1)) {
        if (const auto* shorter = find(stem))
            related.push_back(shorter);
    }
    return related;
}

std::vector<quint16> PassageIndex::speakersNamed(const std::string& word) const {
    const auto found = m_speakersByWord.find(word);
    return found == m_speakersByWord.end() ? std::vector<quint16>{} : found->second;
}

std::vector<qint64> PassageIndex::mightContain(std::string_view text) const {
    std::vector<const Postings*> lists;
    forEachWord(text, [&](const Word& word) {
        if (const auto* postings = word.isCompound ? nullptr : find(lexicon::stem(word.text)))
            lists.push_back(postings);
    });
    std::vector<qint64> rows;
    if (lists.empty())
        return rows;
    for (const auto posting : *std::ranges::min(lists, {}, &Postings::size)) {
        const auto holds = [&](const Postings* postings) {
            return std::ranges::binary_search(*postings, Slot{posting.slot}, {},
                                              [](Posting each) { return Slot{each.slot}; });
        };
        if (std::ranges::all_of(lists, holds))
            rows.push_back(rowOf(posting.slot));
    }
    return rows;
}

std::vector<std::vector<qint64>> PassageIndex::holdersOfRareWords(std::string_view text, size_t most) const {
    std::vector<std::vector<qint64>> holders;
    forEachWord(text, [&](const Word& word) {
        const auto stem = lexicon::stem(word.text);
        const auto* postings = word.text.size() < 4 || lexicon::isVague(stem) ? nullptr : find(stem);
        if (postings == nullptr || postings->size() > most)
            return;
        auto& rows = holders.emplace_back();
        for (const auto posting : *postings)
            rows.push_back(rowOf(posting.slot));
    });
    return holders;
}

} // namespace cere::memory
