#pragma once

#include "broker/memory/search/best.h"

#include <map>
#include <string>
#include <unordered_map>

namespace cere::memory {

/// One project's passages by their words, in memory alone, so that no forgotten word stays on a disk.
class PassageIndex {
public:
    static constexpr Slot capacity = 1 << 24;

    struct Entry {
        qint64 row = 0; ///< Higher than any before it.
        qint64 episode = 0;
        qint64 time = 0;
        std::string_view speaker;
        std::string_view text;
        bool localOnly = false;
    };

    struct Passage {
        Slot previous = noSlot; ///< In its episode. So is `next`.
        Slot next = noSlot;
        quint32 episode = 0;
        qint32 day = 0; ///< Julian, in local time.
        float prior = 0;
        quint16 length = 0;
        quint16 speaker = 0; ///< 0 for nobody.
        bool asks = false;
        bool tellsTime = false;
        bool localOnly = false;
    };

    struct Posting {
        Slot slot : 24;
        quint32 count : 8;
    };
    using Postings = std::vector<Posting>;

    void add(const Entry& entry);
    /// Frees what only speeds up a long run of additions.
    void finishAdding();

    Slot size() const { return m_passages.size(); }
    const Passage& operator[](Slot slot) const { return m_passages[slot]; }
    qint64 rowOf(Slot slot) const { return m_rows[slot]; }
    qint64 lastRow() const { return m_rows.empty() ? 0 : m_rows.back(); }
    Slot slotOf(qint64 row) const;
    Slot countThrough(qint64 row) const { return std::ranges::upper_bound(m_rows, row) - m_rows.begin(); }
    size_t episodeCount() const { return m_lastOfEpisode.size(); }
    float averageLength() const;

    /// Null if no passage has the stem.
    const Postings* find(std::string_view stem) const;
    /// A few stems that begin with `stem`, or with which it begins: "config" and "configur".
    std::vector<const Postings*> findRelated(std::string_view stem) const;
    /// The speakers who have `word` in their names.
    std::vector<quint16> speakersNamed(const std::string& word) const;
    /// Rows among which is every passage that contains the words of `text`.
    std::vector<qint64> mightContain(std::string_view text) const;
    /// The rows that have each uncommon word of `text`, for words found in at most `most` passages.
    std::vector<std::vector<qint64>> holdersOfRareWords(std::string_view text, size_t most) const;

private:
    /// What is known of a word as it is written. Stemming is slow, and most words come again soon.
    struct Spelling {
        std::string word;
        Postings* postings = nullptr;
        bool tellsTime = false;
        bool isFirstPerson = false;
    };

    const Spelling& spelling(std::string_view word);
    quint16 speakerNumber(std::string_view name);
    qint32 dayOf(qint64 time);

    std::vector<Passage> m_passages;
    std::vector<qint64> m_rows;
    std::map<std::string, Postings, std::less<>> m_stems;
    std::vector<Spelling> m_spellings; ///< By their hashes. It grows as long as words keep missing it.
    size_t m_misses = 0;
    std::unordered_map<qint64, quint32> m_episodes;
    std::vector<Slot> m_lastOfEpisode;
    std::map<std::string, quint16, std::less<>> m_speakers;
    std::unordered_map<std::string, std::vector<quint16>> m_speakersByWord;
    std::pair<qint64, qint32> m_lastDay{std::numeric_limits<qint64>::min(), 0};
    qint64 m_totalLength = 0;
};

} // namespace cere::memory
