#pragma once

#include <QByteArray>

#include <optional>

namespace cere {

/// Cuts a byte stream into lines, whatever the chunk boundaries. Lines stay bytes, so a character that
/// arrives in pieces is whole by the time that anyone decodes it.
class LineSplitter {
public:
    struct Line {
        QByteArray bytes;       ///< Without its LF or CRLF.
        bool oversized = false; ///< The line passed the limit. It is reported once and its bytes are dropped.
    };

    explicit LineSplitter(qsizetype limit) : m_limit(limit) {}

    void append(QByteArrayView chunk);
    /// Ends the stream, which also ends a last line that has no line feed.
    void finish();
    std::optional<Line> next();

private:
    std::optional<Line> holdPartialLine();

    qsizetype m_limit;
    QByteArray m_buffer;
    qsizetype m_lineStart = 0;
    qsizetype m_searched = 0; ///< Keeps a long line from being searched again for each chunk.
    bool m_skipping = false;
};

} // namespace cere
