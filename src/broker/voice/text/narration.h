#pragma once

#include <QString>

#include <limits>

namespace cere::voice {

/// Turns text that may still be arriving into phrases to speak. No word is given twice.
class Narration {
public:
    enum class Format { Markdown, Plain };
    static constexpr int whole = std::numeric_limits<int>::max();

    explicit Narration(Format format = Format::Markdown, int sentences = whole)
        : m_format(format), m_sentencesLeft(sentences) {}

    void append(QStringView text);
    void finish() { m_finished = true; }

    /// Whether `takePhrase()` has one to give. The work is done here, so text that is never spoken costs
    /// little.
    bool hasPhrase();
    QString takePhrase() { return std::exchange(m_phrase, {}); }
    /// Whether no phrase is left, and none will come.
    bool isOver() { return !hasPhrase() && (m_finished || m_sentencesLeft == 0); }

private:
    bool readAgain();
    bool cutPhrase();

    Format m_format;
    int m_sentencesLeft;
    QByteArray m_source;
    qsizetype m_length = 0;   ///< In UTF-16 units, as the limit is.
    qsizetype m_readSize = 0; ///< The size of the source when it was last parsed.
    qsizetype m_spokenBytes = 0;
    QString m_prose;
    qsizetype m_position = 0;
    QString m_phrase;
    bool m_finished = false;
    bool m_readToEnd = false;
    bool m_opened = false;
};

} // namespace cere::voice
