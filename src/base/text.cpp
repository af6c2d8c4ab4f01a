#include "base/text.h"

#include "base/result.h"

#include <QRandomGenerator>

namespace cere::text {
namespace {

bool isControl(char32_t character) {
    return QChar::category(character) == QChar::Other_Control && character != U'\n' && character != U'\t';
}

bool isHidden(char32_t character) {
    const auto category = QChar::category(character);
    return isControl(character) || category == QChar::Other_Format || category == QChar::Separator_Line ||
           category == QChar::Separator_Paragraph;
}

qsizetype characterBoundary(const QString& text, qsizetype position) {
    return position < text.size() && text[position].isLowSurrogate() ? position - 1 : position;
}

} // namespace

QString revealHidden(QStringView text) {
    QString shown;
    shown.reserve(text.size());
    for (const char32_t character : text.toUcs4()) {
        if (isHidden(character))
            shown += u"<U+%1>"_s.arg(uint{character}, 4, 16, QChar{u'0'}).toUpper();
        else
            shown += QStringView{QChar::fromUcs4(character)};
    }
    return shown;
}

QString withoutControls(QStringView text) {
    QString safe;
    safe.reserve(text.size());
    for (const QChar unit : text) {
        if (unit != u'\r')
            safe += isControl(unit.unicode()) ? QChar{QChar::ReplacementCharacter} : unit;
    }
    return safe;
}

QString wellFormed(const QString& text) {
    return text.isValidUtf16() ? text : QString::fromUtf8(text.toUtf8());
}

QString elided(const QString& text, qsizetype limit) {
    return text.size() <= limit ? text : text.first(characterBoundary(text, limit - 1)) + u'…';
}

QString abridged(const QString& text, qsizetype limit) {
    if (text.size() <= limit)
        return text;
    const auto headEnd = characterBoundary(text, limit / 2);
    const auto tailStart = characterBoundary(text, text.size() - (limit / 2));
    return text.first(headEnd) + u"\n[%1 characters left out]\n"_s.arg(tailStart - headEnd) +
           text.sliced(tailStart);
}

bool isBlank(QStringView text) {
    return text.trimmed().isEmpty();
}

bool isUnspaced(char32_t character) {
    switch (QChar::script(character)) {
    case QChar::Script_Han:
    case QChar::Script_Hiragana:
    case QChar::Script_Katakana:
    case QChar::Script_Thai:
    case QChar::Script_Lao:
    case QChar::Script_Khmer:
    case QChar::Script_Myanmar:
        return true;
    default:
        return false;
    }
}

QString newId() {
    constexpr QStringView alphabet = u"abcdefghjkmnpqrstuvwxyz23456789";
    QString id{8, Qt::Uninitialized};
    for (auto& character : id)
        character = alphabet[QRandomGenerator::system()->bounded(alphabet.size())];
    return id;
}

QString normalisedId(const QString& typed) {
    return typed.trimmed().toLower();
}

} // namespace cere::text
