#pragma once

#include "ui/markdown/blocklayout.h"

#include <QQuickPaintedItem>

namespace cere::ui {

/// Shows the text of one block. It takes no input: whoever holds many of them selects across them.
class BlockView : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(cere::ui::markdown::Block block READ block WRITE setBlock NOTIFY blockChanged)
    /// Where text wraps. The item may be narrower if its text is.
    Q_PROPERTY(qreal wrapWidth MEMBER m_wrapWidth NOTIFY wrapWidthChanged)
    Q_PROPERTY(qreal contentWidth READ contentWidth NOTIFY laidOut)
    Q_PROPERTY(bool rightToLeft READ isRightToLeft NOTIFY laidOut)
    /// How far a wide table has been scrolled.
    Q_PROPERTY(qreal scrollX MEMBER m_scrollX NOTIFY scrollXChanged)
public:
    explicit BlockView(QQuickItem* parent = nullptr);

    const markdown::Block& block() const { return m_block; }
    void setBlock(const markdown::Block& block);
    qreal contentWidth() const { return m_layout.size().width(); }
    bool isRightToLeft() const { return m_layout.isRightToLeft(); }

    qsizetype positionAt(QPointF point) const { return m_layout.positionAt(point + offset()); }
    QString linkAt(QPointF point) const;
    void select(qsizetype start, qsizetype end);

    void paint(QPainter* painter) override;

signals:
    void blockChanged();
    void wrapWidthChanged();
    void scrollXChanged();
    void laidOut();

private:
    void componentComplete() override;
    void layOut();
    QPointF offset() const;

    markdown::Block m_block;
    markdown::BlockLayout m_layout;
    std::pair<qsizetype, qsizetype> m_selection;
    qreal m_wrapWidth = 0;
    qreal m_scrollX = 0;
};

} // namespace cere::ui
