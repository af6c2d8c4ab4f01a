#include "broker/conversations/searchwords.h"

#include "base/text.h"

#include <QSet>

namespace cere::searchwords {
namespace {

/// A longer word is indexed by its start.
constexpr qsizetype longestWord = 32;

bool standsAlone(char32_t character) {
    return text::isUnspaced(character) || QChar::category(character) == QChar::Symbol_Other;
}

} // namespace

QString folded(const QString& text) {
    if (std::ranges::all_of(text, [](QChar character) { return character.unicode() < 0x80; }))
        return text.toLower();
    auto plain = text.normalized(QString::NormalizationForm_KD).toCaseFolded();
    return plain.removeIf([](QChar character) { return character.category() == QChar::Mark_NonSpacing; });
}

QStringList in(QStringView folded) {
    QStringList words;
    QSet<QStringView> seen;
    const auto take = [&](qsizetype start, qsizetype end) {
        auto word = folded.sliced(start, std::min(end - start, longestWord));
        word.chop(!word.isEmpty() && word.last().isHighSurrogate() ? 1 : 0);
        if (!word.isEmpty() && !seen.contains(word)) {
            seen.insert(word);
            words.append(word.toString());
        }
    };
    qsizetype start = 0;
    for (qsizetype at = 0, next = 0; at < folded.size(); at = next) {
        const bool isPair =
            folded[at].isHighSurrogate() && at + 1 < folded.size() && folded[at + 1].isLowSurrogate();
        const char32_t character =
            isPair ? QChar::surrogateToUcs4(folded[at], folded[at + 1]) : char32_t{folded[at].unicode()};
        next = at + (isPair ? 2 : 1);
        const bool alone = character >= 0x80 && standsAlone(character);
        if (!alone && (QChar::isLetterOrNumber(character) || QChar::isMark(character)))
            continue;
        take(start, at);
        if (alone)
            take(at, next);
        start = next;
    }
    take(start, folded.size());
    return words;
}

} // namespace cere::searchwords
