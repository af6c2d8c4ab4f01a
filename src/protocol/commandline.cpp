#include "protocol/commandline.h"

#include <QDir>
#include <QRegularExpression>

namespace cere {
namespace {

auto unclosed() {
    return fail(ErrorCode::InvalidParams, u"expected a command line whose quotes are closed"_s);
}

auto needsShell() {
    return fail(ErrorCode::InvalidParams,
                u"expected one program and its arguments, with no pipe, redirection or substitution"_s);
}

/// Not `wordexp()`, which searches the disk for every wildcard and can set variables.
class Splitter {
public:
    explicit Splitter(QStringView line) : m_rest(line) {}

    Result<QStringList> words() {
        while (!m_rest.isEmpty()) {
            const auto next = take();
            if (const auto read = m_isQuoted ? readQuoted(next) : readBare(next); !read)
                return fail(read.error());
        }
        if (m_isQuoted)
            return unclosed();
        endWord();
        return m_words;
    }

private:
    QChar take() { return std::exchange(m_rest, m_rest.sliced(1)).front(); }

    void endWord() {
        if (std::exchange(m_hadQuotes, false) || !m_word.isEmpty())
            m_words.append(std::exchange(m_word, {}));
    }

    Result<void> readBare(QChar next) {
        if (next.isSpace()) {
            endWord();
        } else if (next == u'\'') {
            const auto end = m_rest.indexOf(u'\'');
            if (end < 0)
                return unclosed();
            m_word += std::exchange(m_rest, m_rest.sliced(end + 1)).first(end);
            m_hadQuotes = true;
        } else if (next == u'\\' && !m_rest.isEmpty()) {
            m_word += take();
        } else if (next == u'~' && standsForHome()) {
            m_word += QDir::homePath();
        } else {
            return QStringView{u"|&;<>()"}.contains(next) ? needsShell() : readQuoted(next);
        }
        return {};
    }

    /// What also holds between double quotes.
    Result<void> readQuoted(QChar next) {
        if (next == u'`')
            return needsShell();
        if (next == u'$')
            return readVariable();
        if (next == u'"') {
            m_isQuoted = !m_isQuoted;
            m_hadQuotes = true;
        } else {
            const bool escapes =
                next == u'\\' && !m_rest.isEmpty() && QStringView{u"\\\"$`"}.contains(m_rest.front());
            m_word += escapes ? take() : next;
        }
        return {};
    }

    Result<void> readVariable() {
        static const QRegularExpression variable{uR"(^(?|\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*)))"_s};
        const auto match = variable.match(m_rest.left(256).toString());
        if (!match.hasMatch() && (m_rest.startsWith(u'(') || m_rest.startsWith(u'{')))
            return needsShell();
        m_word += match.hasMatch() ? qEnvironmentVariable(match.captured(1).toLatin1().constData()) : u"$"_s;
        m_rest = m_rest.sliced(match.capturedLength());
        return {};
    }

    bool standsForHome() const {
        return ((m_word.isEmpty() && !m_hadQuotes) || m_word.endsWith(u'=')) &&
               (m_rest.isEmpty() || m_rest.front() == u'/' || m_rest.front().isSpace());
    }

    QStringView m_rest;
    QStringList m_words;
    QString m_word;
    bool m_isQuoted = false;
    bool m_hadQuotes = false; ///< Then even an empty word counts.
};

} // namespace

Result<QStringList> splitCommandLine(const QString& line) {
    return Splitter{line}.words();
}

} // namespace cere
