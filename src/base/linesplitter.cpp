#include "base/linesplitter.h"

namespace cere {

void LineSplitter::append(QByteArrayView chunk) {
    m_buffer.append(chunk);
}

void LineSplitter::finish() {
    if (m_lineStart < m_buffer.size() && !m_buffer.endsWith('\n'))
        m_buffer.append('\n');
}

std::optional<LineSplitter::Line> LineSplitter::next() {
    for (;;) {
        const auto end = m_buffer.indexOf('\n', m_searched);
        if (end < 0)
            return holdPartialLine();

        auto line = QByteArrayView{m_buffer}.sliced(m_lineStart, end - m_lineStart);
        m_lineStart = m_searched = end + 1;
        if (std::exchange(m_skipping, false))
            continue;
        if (line.size() > m_limit)
            return Line{.oversized = true};
        if (line.endsWith('\r'))
            line.chop(1);
        return Line{.bytes = line.toByteArray()};
    }
}

std::optional<LineSplitter::Line> LineSplitter::holdPartialLine() {
    const bool overflows = !m_skipping && m_buffer.size() - m_lineStart > m_limit;
    m_skipping = m_skipping || overflows;
    if (m_skipping)
        m_buffer.clear();
    else if (m_lineStart > 0)
        m_buffer = m_buffer.sliced(m_lineStart); // A copy, which frees the room that a long line took.
    m_lineStart = 0;
    m_searched = m_buffer.size();
    return overflows ? std::optional{Line{.oversized = true}} : std::nullopt;
}

} // namespace cere
