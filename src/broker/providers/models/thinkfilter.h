#pragma once

#include <QString>

#include <utility>

namespace cere {

/// Takes a think tag and its content off the start of a streamed reply. A tag anywhere else is text.
class ThinkFilter {
public:
    /// Gives the part of the answer that is certain now.
    QString feed(const QString& piece);
    bool isThinking() const { return m_stage == Stage::Thought; }
    /// The part of the thought that is certain and has not been taken.
    QString takeThought() { return std::exchange(m_thought, {}); }
    /// Gives what was held back. A tag that a `whole` reply never closed was text after all.
    QString finish(bool whole);

private:
    enum class Stage { Start, Thought, Gap, Answer };

    void readStart();
    void readThought();
    void readGap();

    Stage m_stage = Stage::Start;
    QString m_held;
    QString m_closingTag;
    QString m_thought;
    qsizetype m_searched = 0; ///< In `m_held`. Within a thought, what lies before it has been passed on.
};

} // namespace cere
