#include "broker/keys/keytext.h"

#include <QRegularExpression>

namespace cere {

Result<QString> tidyKey(QString pasted) {
    static const QRegularExpression invisible{uR"(\p{Cf})"_s};
    static const QRegularExpression wrapping{
        uR"(^(?:[\s"'`“‘]|export\s|[\w-]*(?:api[_-]?key|_token|authorization)["']?\s*[=:]|bearer\s)+|[\s"'`”’;,]+$)"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption};
    const auto key = pasted.remove(invisible).remove(wrapping);
    if (key.isEmpty())
        return fail(ErrorCode::InvalidParams, u"The key is empty."_s);
    if (!std::ranges::all_of(key, [](QChar unit) { return unit > u' ' && unit <= u'~'; })) {
        return fail(ErrorCode::InvalidParams,
                    u"A key is one word of ASCII letters, digits and signs. Copy it again, whole."_s);
    }
    return key;
}

QString withoutKey(QString text, const QString& key) {
    constexpr qsizetype tellingLength = 8;
    const auto mask = u"[key]"_s;
    if (key.isEmpty())
        return text;
    // A placeholder such as "x" must not be struck out of every word.
    if (key.size() < tellingLength)
        return text.replace(QRegularExpression{uR"((?<!\w)%1(?!\w))"_s.arg(QRegularExpression::escape(key))},
                            mask);
    const auto start = key.first(tellingLength);
    for (auto at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + mask.size())) {
        const auto rest = QStringView{text}.sliced(at);
        text.replace(at, std::ranges::mismatch(rest, key).in1 - rest.begin(), mask);
    }
    return text;
}

} // namespace cere
