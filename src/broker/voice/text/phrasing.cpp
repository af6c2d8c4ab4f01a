#include "broker/voice/text/phrasing.h"

#include "base/result.h"
#include "broker/voice/text/prose.h"

#include <QRegularExpression>

namespace cere::voice {
namespace {

/// The lengths from which a phrase ends at each kind of gap.
struct Lengths {
    qsizetype atClause;
    qsizetype beforeConjunction;
    qsizetype atSpace;
};
constexpr Lengths openingLengths{.atClause = 20, .beforeConjunction = 36, .atSpace = 90};
constexpr Lengths laterLengths{.atClause = 120, .beforeConjunction = 200, .atSpace = 300};
/// Above any address, which must stay whole to be recognised.
constexpr qsizetype longestWord = 2000;

bool isIn(QStringView set, QChar character) {
    return set.contains(character);
}

bool closesSentence(QStringView word) {
    static const QRegularExpression stop{uR"([.!?…؟।](?:["'”’»)*_]|\[[^\]]*\])*$)"_s};
    static const QRegularExpression abbreviation{
        uR"(^\W*(?:(?:\pL\.){2,}|\p{Lu}\.|(?i:mrs?|ms|dr|prof|st|vs|cf|fig|approx)\.)$)"_s};
    const auto text = word.toString();
    return text.contains(stop) && !text.contains(abbreviation);
}

bool isConjunction(QStringView word) {
    return std::ranges::any_of(std::array{"and"_L1, "but"_L1, "or"_L1, "so"_L1, "because"_L1, "which"_L1,
                                          "that"_L1, "when"_L1, "while"_L1, "if"_L1, "before"_L1, "after"_L1,
                                          "until"_L1},
                               [word](QLatin1StringView conjunction) { return word == conjunction; });
}

class PhraseFinder {
public:
    explicit PhraseFinder(Lengths lengths) : m_lengths(lengths) {}

    /// `end` is the position after `character`.
    std::optional<Cut> take(QChar character, qsizetype end) {
        if (character == QLatin1Char{blockEnd})
            return Cut{.length = end, .words = m_words, .endsSentence = true};
        if (character == QLatin1Char{cellEnd})
            m_words += u',';
        if (character.isSpace())
            return endWord(end);
        m_words += character;
        // Some scripts put no space after their punctuation.
        const bool stops = isIn(u"。！？", character);
        const bool pauses = isIn(u"，、；：", character) && m_words.size() >= m_lengths.atClause;
        if (stops || pauses || (word().size() >= longestWord && !character.isHighSurrogate()))
            return Cut{.length = end, .words = m_words, .endsSentence = stops};
        return std::nullopt;
    }

private:
    QStringView word() const { return QStringView{m_words}.sliced(m_wordStart); }

    std::optional<Cut> endWord(qsizetype end) {
        if (word().isEmpty())
            return std::nullopt;
        if (closesSentence(word()))
            return Cut{.length = end, .words = m_words, .endsSentence = true};
        if (m_wordStart >= m_lengths.beforeConjunction && isConjunction(word()))
            return Cut{.length = m_lastGap, .words = m_words.first(m_wordStart)};
        if (m_words.size() >= (isIn(u",;:—–،", word().back()) ? m_lengths.atClause : m_lengths.atSpace))
            return Cut{.length = end, .words = m_words};
        m_words += u' ';
        m_wordStart = m_words.size();
        m_lastGap = end;
        return std::nullopt;
    }

    Lengths m_lengths;
    QString m_words;
    qsizetype m_wordStart = 0; ///< In `m_words`.
    qsizetype m_lastGap = 0;   ///< In the prose.
};

} // namespace

std::optional<Cut> firstPhrase(QStringView prose, bool opening) {
    PhraseFinder finder{opening ? openingLengths : laterLengths};
    for (qsizetype index = 0; index < prose.size(); ++index) {
        if (prose[index] == QLatin1Char{unspoken})
            continue;
        if (auto cut = finder.take(prose[index], index + 1))
            return cut;
    }
    return std::nullopt;
}

} // namespace cere::voice
