#include "broker/memory/search/words.h"

#include "base/text.h"

#include <QString>

#include <algorithm>
#include <string>

namespace cere::memory {
namespace {

/// Longer runs are data, such as Base64. Their start is enough to find them by.
constexpr size_t longestWord = 80;

enum class Glyph { Other, Lower, Upper, Digit, Unspaced };

bool isUnspaced(char32_t character) {
    // Korean is spaced, but its particles are written onto the word.
    return text::isUnspaced(character) || QChar::script(character) == QChar::Script_Hangul ||
           character == U'ー';
}

Glyph glyphOf(char32_t character) {
    if (character >= 'a' && character <= 'z')
        return Glyph::Lower;
    if (character >= 'A' && character <= 'Z')
        return Glyph::Upper;
    if (character >= '0' && character <= '9')
        return Glyph::Digit;
    if (character < 0x80 || !(QChar::isLetterOrNumber(character) || QChar::isMark(character)))
        return Glyph::Other;
    if (isUnspaced(character))
        return Glyph::Unspaced;
    return QChar::isUpper(character) ? Glyph::Upper : Glyph::Lower;
}

void appendFolded(std::string& word, char32_t character) {
    if (word.size() >= longestWord)
        return;
    if (character < 0x80)
        word += static_cast<char>(character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character);
    else if (character == U'ß')
        word += "ss";
    else
        word += QStringView{QChar::fromUcs4(QChar::toCaseFolded(character))}.toUtf8().constData();
}

/// One spelling for what Unicode can write in several, less the accents of Latin and Greek letters.
std::u32string withoutAccents(std::string_view text) {
    auto spelled = QString::fromUtf8(QByteArrayView{text}).normalized(QString::NormalizationForm_KC);
    auto characters = spelled.toStdU32String();
    for (auto& character : characters) {
        const auto script = QChar::script(character);
        const bool dropsAccents = script == QChar::Script_Latin || script == QChar::Script_Greek;
        while ((dropsAccents || character == U'ё') && QChar::decompositionTag(character) == QChar::Canonical)
            character = QChar::decomposition(character).front().unicode();
    }
    return characters;
}

template <class Text>
class WordScanner {
public:
    WordScanner(Text text, const std::function<void(const Word&)>& take) : m_text(text), m_take(take) {}

    void scan() {
        while (m_at < m_text.size()) {
            const auto glyph = glyphAt(m_at);
            if (glyph == Glyph::Other)
                ++m_at;
            else if (glyph == Glyph::Unspaced)
                scanUnspaced();
            else
                scanPath();
        }
    }

private:
    char32_t at(size_t position) const { return position < m_text.size() ? m_text[position] : 0; }
    Glyph glyphAt(size_t position) const { return glyphOf(at(position)); }
    bool isSpelledAt(size_t position) const {
        const auto glyph = glyphAt(position);
        return glyph != Glyph::Other && glyph != Glyph::Unspaced;
    }

    /// Passes one or two of `joiners`, if a word goes on after them.
    bool skip(std::u32string_view joiners) {
        auto next = m_at;
        while (next < m_at + 2 && joiners.contains(at(next)))
            ++next;
        if (next == m_at || !isSpelledAt(next))
            return false;
        m_at = next;
        return true;
    }

    void scanUnspaced() {
        for (const auto start = m_at; glyphAt(m_at) == Glyph::Unspaced; ++m_at) {
            const bool hasNext = glyphAt(m_at + 1) == Glyph::Unspaced;
            m_identifier.clear();
            appendFolded(m_identifier, at(m_at));
            // An ideograph can be a word by itself.
            const bool isIdeograph = QChar::script(at(m_at)) == QChar::Script_Han;
            if (isIdeograph || (m_at == start && !hasNext))
                m_take({.text = m_identifier});
            if (hasNext) {
                appendFolded(m_identifier, at(m_at + 1));
                m_take({.text = m_identifier, .isCompound = isIdeograph});
            }
        }
    }

    void scanPath() {
        scanIdentifier();
        while (skip(U"./:\\@")) {
            m_pair.assign(m_identifier).push_back('.');
            scanIdentifier();
            m_take({.text = m_pair.append(m_identifier), .isCompound = true});
        }
    }

    void scanIdentifier() {
        bool isName = glyphAt(m_at) == Glyph::Upper && m_at >= 2 && at(m_at - 1) == ' ' &&
                      glyphAt(m_at - 2) == Glyph::Lower && isSpelledAt(m_at + 1);
        m_identifier.clear();
        int parts = 0;
        do {
            const auto start = m_identifier.size();
            scanPart();
            if (m_identifier.size() > start)
                m_take({.text = std::string_view{m_identifier}.substr(start), .isName = isName});
            isName = false;
            ++parts;
        } while (isSpelledAt(m_at) || skip(U"_-"));
        if (parts > 1)
            m_take({.text = m_identifier, .isCompound = true});
    }

    void scanPart() {
        const auto start = m_at;
        do {
            appendFolded(m_identifier, at(m_at++));
        } while (isSpelledAt(m_at) && !startsHump(m_at));
        // C++, g++, C#
        while (m_at - start < 3 && (at(m_at) == '+' || at(m_at) == '#') && !isSpelledAt(m_at + 1))
            appendFolded(m_identifier, at(m_at++));
    }

    /// At the S and the U of `parseSSLUrl`, but not in `APIs`.
    bool startsHump(size_t position) const {
        if (glyphAt(position) != Glyph::Upper)
            return false;
        return glyphAt(position - 1) == Glyph::Lower ||
               (glyphAt(position + 1) == Glyph::Lower && glyphAt(position + 2) == Glyph::Lower);
    }

    Text m_text;
    const std::function<void(const Word&)>& m_take;
    size_t m_at = 0;
    std::string m_identifier;
    std::string m_pair;
};

} // namespace

void forEachWord(std::string_view text, const std::function<void(const Word&)>& take) {
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }))
        WordScanner{text, take}.scan();
    else
        WordScanner{std::u32string_view{withoutAccents(text)}, take}.scan();
}

} // namespace cere::memory
