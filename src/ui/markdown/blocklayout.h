#pragma once

#include "ui/markdown/block.h"

#include <QTextLayout>

namespace cere::ui::markdown {

/// Where a block's text stands at one width, and how it is painted. Each line of the source, or cell of a
/// table, is shaped by itself and kept while it is unchanged, so growing text costs only what is new.
class BlockLayout {
public:
    void layOut(const Block& block, qreal width);
    /// The theme has changed.
    void forget() { m_parts.clear(); }

    /// A table may be wider than it was asked to be.
    QSizeF size() const { return m_size; }
    bool isRightToLeft() const;
    /// The position in the block's text that is nearest to `point`.
    qsizetype positionAt(QPointF point) const;
    /// The character under `point`, or -1.
    qsizetype characterAt(QPointF point) const;

    void paint(QPainter& painter, qsizetype selectionStart, qsizetype selectionEnd) const;

private:
    struct Part {
        qsizetype start = 0;
        QList<Span> spans;
        std::unique_ptr<QTextLayout> text;
        qreal naturalWidth = -1; ///< On one line. Known for cells alone.
        qreal width = -1;        ///< That it was wrapped at.
        QSizeF size;
        QRectF area; ///< With a cell's padding.
        QPointF origin;
    };

    void shape(const Block& block);
    void wrap(Part& part, qreal width) const;
    void stack(qreal width);
    void tabulate(qreal width);
    QList<qreal> columnWidths(qreal width);
    std::pair<const Part*, QTextLine> lineAt(QPointF point) const;
    void paintGrid(QPainter& painter) const;

    std::vector<Part> m_parts;
    QFont m_font;
    QList<Qt::Alignment> m_columns;
    qreal m_lineHeight = 0;
    QSizeF m_size;
};

} // namespace cere::ui::markdown
