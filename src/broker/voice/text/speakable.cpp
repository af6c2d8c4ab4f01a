#include "broker/voice/text/speakable.h"

#include "base/result.h"
#include "protocol/citations.h"

#include <QRegularExpression>

namespace cere::voice {
namespace {

struct Rewrite {
    Rewrite(const QString& from, QString to)
        : pattern(from, QRegularExpression::UseUnicodePropertiesOption), replacement(std::move(to)) {}

    QRegularExpression pattern;
    QString replacement;
};

} // namespace

QString speakable(QString phrase) {
    static const std::array rewrites{
        // A terminal's colours.
        Rewrite{uR"(\x1b\[[0-9;]*m)"_s, {}},
        // Numbered citations and footnotes.
        Rewrite{uR"( ?(?:\[\^[\w-]+\]:?|\[\d{1,3}(?:[,–-] ?\d{1,3})*\]|【[^】]*†[^】]*】))"_s, {}},
        // An address becomes its site.
        Rewrite{uR"(\b(?:[a-z][a-z0-9+]{1,9}://(?:[^\s/@]*@)?(?:www\.)?|www\.))"
                R"(([\w-]+(?:\.[\w-]+)*)(?:\S*[^\s.,;:!?"'”)])?)"_s,
                uR"(\1)"_s},
        // A long path becomes its last name.
        Rewrite{uR"((?<![^\s("'“])(?=\S{24})(?:[\w.~@:+-]*/){2,}(?=[\w.]))"_s, {}},
        // Hashes, keys and other unreadable runs.
        Rewrite{uR"(\b(?:(?=[a-fA-F-]*\d)(?=[\d-]*[a-fA-F])[0-9a-fA-F-]{20,}|[A-Za-z0-9+/=_-]{60,}))"_s, {}},
        Rewrite{uR"((?<![\w-])[\w-]{0,16}?(?=(?:[A-Za-z]*\d){3})(?=\d*[A-Za-z])[A-Za-z\d]{20}[\w-]*)"_s, {}},
        // Engines obey <tags>, [[phonemes]], [directions], <a|b> and control characters. A comparison stays.
        Rewrite{uR"(<(?!=? [\pL\pN])|(?<! )>|[\[\]{}|*_`\\\p{Cc}\p{Co}])"_s, u" "_s},
        Rewrite{uR"([\x{1F000}-\x{1FAFF}\x{2190}-\x{21FF}\x{2300}-\x{27BF}\x{2B00}-\x{2BFF}])"_s, u" "_s},
        Rewrite{uR"((?!\x{200C})[\p{Cf}\x{FE0F}\x{20E3}])"_s, {}},
        Rewrite{uR"(\s+(?=[.,;:!?]+(?:\s|$)))"_s, {}},
    };
    static const QRegularExpression word{uR"([\p{L}\p{N}])"_s};

    if (!phrase.contains(word))
        return {};
    phrase = citations::hidden(phrase).normalized(QString::NormalizationForm_C);
    for (const auto& [pattern, replacement] : rewrites)
        phrase.replace(pattern, replacement);
    return phrase.contains(word) ? phrase.simplified() : QString{};
}

} // namespace cere::voice
