#pragma once

#include "ui/markdown/block.h"

#include <QDeadlineTimer>

namespace cere::ui::markdown {

/// The blocks of a text that may still be growing.
///
/// The text is parsed in segments of a few kilobytes, each ending where no block is open. Only the last one
/// is parsed again as text arrives, and no input, however nested, gives md4c much to do at once. Where a
/// segment ends depends on the text alone, so the result is the same however it arrived.
class Document {
public:
    /// A finished text should end in a line feed, so that a definition on its last line counts.
    /// Gives false if `deadline` came first. The blocks are then those of the text's start; call again for
    /// more.
    bool update(const QString& text, QDeadlineTimer deadline = QDeadlineTimer::Forever);

    const QList<Block>& blocks() const { return m_blocks; }

private:
    /// What an oversized block leaves open for the next segment.
    struct Carry {
        QString opening; ///< A code fence, or a table's header.
        Block::Join join = Block::Join::None;
    };

    void gatherDefinitions(QStringView text);
    QList<Block> parseSegment(QStringView segment, QStringView after = {}) const;
    bool settleAtBlankLine(QStringView rest);
    void settleByForce(QStringView rest);
    void settle(const QList<Block>& blocks, QStringView segment, Carry carry);

    QList<Block> m_blocks;
    qsizetype m_settledBlocks = 0;
    QString m_seen;
    qsizetype m_lineStart = 0; ///< Of the first line that has not been searched for a definition.
    qsizetype m_settledLength = 0;
    qsizetype m_nextTry = 0; ///< Within the open segment.
    Carry m_carry;
    QString m_definitions; ///< Link reference definitions, which hold in every segment.
};

} // namespace cere::ui::markdown
