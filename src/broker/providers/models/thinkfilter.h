#pragma once

#include <QString>

namespace cere {

/// Takes a think tag and its content off the start of a streamed reply. A tag anywhere else is text.
class ThinkFilter {
public:
    /// Gives the part of the answer that is certain now.
    QString feed(const QString& piece);
    bool isThinking() const { return m_stage == Stage::Thought; }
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
    qsizetype m_searched = 0;
};

} // namespace cere
