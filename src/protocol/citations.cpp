#include "protocol/citations.h"

#include "base/result.h"
#include "base/text.h"

#include <QRegularExpression>

namespace cere::citations {
namespace {

constexpr auto citationStart = "[evidence"_L1;

/// Models also write a space after the colon, or several ids in one pair of brackets.
const QRegularExpression& citationPattern() {
    static const QRegularExpression pattern{
        uR"((?:(?<=\S) )?\[evidence:((?: ?[\w-]{1,64}(?:[,;](?: ?evidence:)?)?+){0,16}+)(?:\]|\z))"_s,
        QRegularExpression::CaseInsensitiveOption};
    return pattern;
}

} // namespace

QString marker(const QString& id) {
    return u"[evidence:%1]"_s.arg(id);
}

QString hidden(const QString& text) {
    return text.contains(citationStart, Qt::CaseInsensitive)
               ? text::wellFormed(text).remove(citationPattern())
               : text;
}

QStringList idsIn(const QString& text) {
    static const QRegularExpression separator{uR"([,; ]+(evidence:)?)"_s};
    QStringList ids;
    for (const auto& match : citationPattern().globalMatch(text::wellFormed(text)))
        ids += match.captured(1).toLower().split(separator, Qt::SkipEmptyParts);
    ids.removeDuplicates();
    return ids;
}

} // namespace cere::citations
