#include "ui/markdown/highlighter.h"

#include "base/result.h"
#include "ui/markdown/languages.h"

namespace cere::ui::markdown {
namespace {

bool isWordPart(QChar character) {
    return character.isLetterOrNumber() || character == u'_';
}

QList<Span> highlightDiff(QStringView code) {
    QList<Span> spans;
    for (const auto line : code.split(u'\n', Qt::SkipEmptyParts)) {
        const unsigned style = line[0] == u'+'   ? Quoted
                               : line[0] == u'-' ? Removed
                               : line[0] == u'@' ? Keyword
                                                 : 0;
        if (style != 0)
            spans.append({.start = line.begin() - code.begin(), .length = line.size(), .style = style});
    }
    return spans;
}

class Lexer {
public:
    Lexer(QStringView code, const Language& language) : m_code(code), m_language(language) {
        const auto keywords = language.keywords.split(u' ');
        m_keywords = {keywords.begin(), keywords.end()};
    }

    QList<Span> run() const {
        QList<Span> spans;
        for (qsizetype at = 0; at < m_code.size();) {
            const auto [end, style] = tokenAt(at);
            if (style != 0)
                spans.append({.start = at, .length = end - at, .style = style});
            at = end;
        }
        return spans;
    }

private:
    struct Token {
        qsizetype end;
        unsigned style;
    };

    QChar charAt(qsizetype at) const { return at >= 0 && at < m_code.size() ? m_code[at] : u' '; }
    bool startsAt(qsizetype at, QStringView text) const {
        return !text.isEmpty() && m_code.sliced(at).startsWith(text);
    }
    qsizetype endAfter(QStringView closer, qsizetype from) const {
        const auto found = m_code.indexOf(closer, from);
        return found < 0 ? m_code.size() : found + closer.size();
    }
    bool isKeyEnd(qsizetype at) const {
        return m_language.keyEnds.contains(charAt(charAt(at) == u' ' ? at + 1 : at));
    }

    Token tokenAt(qsizetype at) const {
        const auto first = m_code[at];
        // "$#" and "http://" begin no comment.
        if (startsAt(at, m_language.lineComment) &&
            (first == u'#' ? charAt(at - 1).isSpace() : charAt(at - 1) != u':'))
            return {.end = endAfter(u"\n", at), .style = Muted};
        if (startsAt(at, m_language.commentStart))
            return {.end = endAfter(m_language.commentEnd, at + m_language.commentStart.size()),
                    .style = Muted};
        if (m_language.quotes.contains(first))
            return stringAt(at);
        return isWordPart(first) ? wordAt(at) : Token{.end = at + 1, .style = 0};
    }

    Token stringAt(qsizetype at) const {
        const auto quote = m_code[at];
        if (charAt(at + 1) == quote && charAt(at + 2) == quote)
            return {.end = endAfter(m_code.sliced(at, 3), at + 3), .style = Quoted};
        auto end = at + 1;
        while (end < m_code.size() && m_code[end] != quote && (m_code[end] != u'\n' || quote == u'`'))
            end += m_code[end] == u'\\' ? 2 : 1;
        end = std::min(end + 1, m_code.size());
        return {.end = end, .style = isKeyEnd(end) ? Name : Quoted};
    }

    Token wordAt(qsizetype at) const {
        const bool isNumber = m_code[at].isDigit();
        const bool hasKeys = !m_language.keyEnds.isEmpty();
        auto end = at;
        while (isWordPart(charAt(end)) || (isNumber && charAt(end) == u'.' && charAt(end + 1).isDigit()) ||
               (hasKeys && charAt(end) == u'-'))
            ++end;
        const auto word = m_code.sliced(at, end - at);
        if (isNumber)
            return {.end = end, .style = Number};
        const bool isTag = m_language.hasTags &&
                           (charAt(at - 1) == u'<' || (charAt(at - 1) == u'/' && charAt(at - 2) == u'<'));
        const bool isKeyword = m_language.ignoresCase ? m_keywords.contains(word.toString().toLower())
                                                      : m_keywords.contains(word);
        if (isTag || (isKeyword && charAt(at - 1) != u'.'))
            return {.end = end, .style = Keyword};
        return {.end = end, .style = (hasKeys ? isKeyEnd(end) : charAt(end) == u'(') ? Name : 0U};
    }

    QStringView m_code;
    const Language& m_language;
    QSet<QStringView> m_keywords;
};

} // namespace

QList<Span> highlight(QStringView code, const QString& language) {
    const auto name = language.section(u' ', 0, 0).section(u',', 0, 0).toLower();
    if (name == "diff"_L1 || name == "patch"_L1)
        return highlightDiff(code);
    const auto* known = languageNamed(name);
    return known == nullptr ? QList<Span>{} : Lexer{code, *known}.run();
}

} // namespace cere::ui::markdown
