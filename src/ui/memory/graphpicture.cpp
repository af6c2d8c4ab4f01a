#include "ui/memory/graphpicture.h"

#include "ui/controls/theme.h"

#include <QPainterPath>

namespace cere::ui {
namespace {

constexpr qsizetype mostDrawnFacts = 24;

/// The room for an edge's bend, and for its label.
qreal bendWidth() {
    return Theme::instance().spaceXl;
}

qreal gapWidth() {
    return bendWidth() + (88 * Theme::instance().scale());
}

QFont fontOf(const GraphLayout::Node& node) {
    return node.isEntity ? Theme::instance().captionStrongFont : Theme::instance().captionFont;
}

qreal wantedWidth(const GraphLayout::Node& node) {
    return std::ceil(QFontMetricsF{fontOf(node)}.horizontalAdvance(node.name)) +
           (2 * Theme::instance().spaceM) + 1;
}

void bendTo(QPainterPath& path, QPointF end) {
    const auto start = path.currentPosition();
    const auto reach = std::max(std::abs(end.x() - start.x()) / 2, bendWidth() / 2);
    path.cubicTo(start + QPointF{reach, 0}, end - QPointF{reach, 0}, end);
}

} // namespace

GraphPicture::GraphPicture(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setAntialiasing(true);
    setAcceptedMouseButtons(Qt::LeftButton);
    connect(&Theme::instance(), &Theme::colorsChanged, this, &GraphPicture::layOut);
    connect(&Theme::instance(), &Theme::scaleChanged, this, &GraphPicture::layOut);
}

void GraphPicture::setBoard(FactBoard* board) {
    m_board = board;
    if (board != nullptr)
        connect(board, &FactBoard::changed, this, &GraphPicture::layOut);
    layOut();
}

void GraphPicture::setRoom(qreal room) {
    m_room = room;
    layOut();
}

void GraphPicture::layOut() {
    const auto& theme = Theme::instance();
    m_facts = m_board != nullptr ? m_board->held().mid(0, mostDrawnFacts) : QList<protocol::Fact>{};
    m_layout = GraphLayout::of(m_facts);
    m_columnWidths.fill(theme.spaceXxl, m_layout.columns);
    for (const auto& node : std::as_const(m_layout.nodes)) {
        auto& width = m_columnWidths[qRound(node.place.x())];
        width = std::max(width, wantedWidth(node));
    }
    // The widest columns give way first, down to a width that can still be read.
    const auto available = m_room - (gapWidth() * (m_layout.columns - 1));
    const auto total = [&] { return std::accumulate(m_columnWidths.cbegin(), m_columnWidths.cend(), 0.0); };
    for (int widest = theme.readingWidth; widest >= 3 * theme.spaceXxl && total() > available; widest -= 4) {
        for (auto& width : m_columnWidths)
            width = std::min<qreal>(width, widest);
    }
    m_columnStarts.clear();
    qreal end = 0;
    for (const auto width : std::as_const(m_columnWidths)) {
        m_columnStarts.append(m_columnStarts.isEmpty() ? 0 : end + gapWidth());
        end = m_columnStarts.last() + width;
    }
    setImplicitSize(std::ceil(end), m_layout.rows * theme.controlHeightLarge);
    update();
}

qreal GraphPicture::middleOfRow(qreal row) const {
    return std::round((row + 0.5) * Theme::instance().controlHeightLarge);
}

QRectF GraphPicture::boxOf(const GraphLayout::Node& node) const {
    const auto column = qRound(node.place.x());
    const qreal half = Theme::instance().spaceM + 2;
    return {m_columnStarts[column], middleOfRow(node.place.y()) - half,
            std::min(m_columnWidths[column], wantedWidth(node)), 2 * half};
}

void GraphPicture::paintEdge(QPainter& painter, const GraphLayout::Edge& edge) const {
    const auto& theme = Theme::instance();
    const auto& fact = m_facts[edge.fact];
    const auto from = boxOf(m_layout.nodes[edge.from]);
    const auto to = boxOf(m_layout.nodes[edge.to]);
    const auto column = qRound(m_layout.nodes[edge.from].place.x());
    const auto fork = m_columnStarts[column] + m_columnWidths[column];
    const auto y = middleOfRow(edge.labelRow);
    const QPointF tip{to.left() - 1, to.center().y()};

    QPainterPath path{{from.right(), from.center().y()}};
    path.lineTo(fork, from.center().y());
    bendTo(path, {fork + bendWidth(), y});
    path.lineTo(std::max(fork + gapWidth(), to.left()) - bendWidth(), y);
    bendTo(path, tip - QPointF{4, 0});
    const auto ink = fact.status == protocol::FactStatus::Disputed ? theme.warning : theme.controlEdge;
    painter.strokePath(
        path, {ink, 1.5, fact.status == protocol::FactStatus::Accepted ? Qt::SolidLine : Qt::DashLine});
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawPolygon(QPolygonF{tip, tip - QPointF{7, 4}, tip - QPointF{7, -4}});

    const QString phrase = QLatin1StringView{protocol::ruleOf(fact.predicate).phrase};
    painter.setFont(theme.captionFont);
    painter.setPen(theme.textMuted);
    const auto label = fact.negated ? tr("not: %1").arg(phrase) : phrase;
    painter.drawText(QPointF{fork + bendWidth(), y - theme.spaceXs},
                     painter.fontMetrics().elidedText(label, Qt::ElideRight,
                                                      qRound(gapWidth() - bendWidth()) - theme.spaceS));
}

void GraphPicture::paintNode(QPainter& painter, const GraphLayout::Node& node) const {
    const auto& theme = Theme::instance();
    const auto box = boxOf(node);
    const auto radius = node.isEntity ? box.height() / 2 : theme.radiusChip;
    painter.setPen(node.isEntity ? theme.accent : theme.outline);
    painter.setBrush(theme.surfaceRaised);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.setFont(fontOf(node));
    painter.setPen(theme.text);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(node.name, Qt::ElideRight,
                                                      qRound(box.width()) - (2 * theme.spaceM) + 2));
}

void GraphPicture::paint(QPainter* painter) {
    for (const auto& edge : std::as_const(m_layout.edges))
        paintEdge(*painter, edge);
    for (const auto& node : std::as_const(m_layout.nodes))
        paintNode(*painter, node);
}

void GraphPicture::mousePressEvent(QMouseEvent* event) {
    event->setAccepted(std::ranges::any_of(
        m_layout.nodes, [&](const auto& node) { return boxOf(node).contains(event->position()); }));
}

void GraphPicture::mouseReleaseEvent(QMouseEvent* event) {
    const auto node = std::ranges::find_if(
        m_layout.nodes, [&](const auto& each) { return boxOf(each).contains(event->position()); });
    if (node != m_layout.nodes.end())
        emit chosen(QString{node->name});
}

} // namespace cere::ui
