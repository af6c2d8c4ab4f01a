#include "broker/providers/models/thinkfilter.h"

#include "base/result.h"

namespace cere {

QString ThinkFilter::feed(const QString& piece) {
    m_held += piece;
    if (m_stage == Stage::Start)
        readStart();
    if (m_stage == Stage::Thought)
        readThought();
    if (m_stage == Stage::Gap)
        readGap();
    return m_stage == Stage::Answer ? std::exchange(m_held, {}) : QString{};
}

QString ThinkFilter::finish(bool whole) {
    return whole || !isThinking() ? std::exchange(m_held, {}) : QString{};
}

void ThinkFilter::readStart() {
    while (m_searched < m_held.size() && m_held[m_searched].isSpace())
        ++m_searched;
    const auto start = QStringView{m_held}.sliced(m_searched);
    for (const auto tag : {"<think>"_L1, "<thinking>"_L1, "<thought>"_L1}) {
        if (start.startsWith(tag)) {
            m_closingTag = u"</"_s + tag.sliced(1);
            m_searched += tag.size();
            m_stage = Stage::Thought;
            return;
        }
        if (start.isEmpty() || tag.startsWith(start))
            return;
    }
    m_stage = Stage::Answer;
}

void ThinkFilter::readThought() {
    const auto end = m_held.indexOf(m_closingTag, m_searched);
    const auto certain = end >= 0 ? end : std::max(m_searched, m_held.size() - m_closingTag.size());
    // The two halves of a character stay together.
    const auto whole =
        certain > m_searched && end < 0 && m_held[certain - 1].isHighSurrogate() ? certain - 1 : certain;
    m_thought += QStringView{m_held}.sliced(m_searched, whole - m_searched);
    m_searched = whole;
    if (end < 0)
        return;
    m_held = m_held.sliced(end + m_closingTag.size());
    m_stage = Stage::Gap;
}

void ThinkFilter::readGap() {
    qsizetype gap = 0;
    while (gap < m_held.size() && m_held[gap].isSpace())
        ++gap;
    m_held.remove(0, gap);
    if (!m_held.isEmpty())
        m_stage = Stage::Answer;
}

} // namespace cere
