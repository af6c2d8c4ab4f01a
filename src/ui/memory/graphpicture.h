#pragma once

#include "ui/memory/factboard.h"
#include "ui/memory/graphlayout.h"

#include <QQuickPaintedItem>

namespace cere::ui {

/// Draws a board's facts. A click on a node narrows the board to it, as its search field does.
class GraphPicture : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(cere::ui::FactBoard* board MEMBER m_board WRITE setBoard)
    /// The picture is wider than this only if it has to be.
    Q_PROPERTY(qreal room MEMBER m_room WRITE setRoom)
public:
    explicit GraphPicture(QQuickItem* parent = nullptr);

    void setBoard(FactBoard* board);
    void setRoom(qreal room);
    void paint(QPainter* painter) override;

signals:
    void chosen(const QString& name);

private:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void layOut();
    QRectF boxOf(const GraphLayout::Node& node) const;
    qreal middleOfRow(qreal row) const;
    void paintEdge(QPainter& painter, const GraphLayout::Edge& edge) const;
    void paintNode(QPainter& painter, const GraphLayout::Node& node) const;

    FactBoard* m_board = nullptr;
    qreal m_room = 0;
    QList<protocol::Fact> m_facts;
    GraphLayout m_layout;
    QList<qreal> m_columnStarts;
    QList<qreal> m_columnWidths;
};

} // namespace cere::ui
