#include "ui/markdown/blockview.h"

#include "ui/controls/theme.h"

#include <QPainter>

namespace cere::ui {

BlockView::BlockView(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setAntialiasing(true);
    const auto restyle = [this] {
        m_layout.forget();
        layOut();
    };
    connect(&Theme::instance(), &Theme::colorsChanged, this, restyle);
    connect(&Theme::instance(), &Theme::scaleChanged, this, restyle);
    connect(this, &BlockView::wrapWidthChanged, this, &BlockView::layOut);
    connect(this, &BlockView::scrollXChanged, this, [this] { update(); });
}

void BlockView::setBlock(const markdown::Block& block) {
    if (block == m_block)
        return;
    m_block = block;
    layOut();
    emit blockChanged();
}

void BlockView::componentComplete() {
    QQuickPaintedItem::componentComplete();
    layOut();
}

void BlockView::layOut() {
    if (!isComponentComplete() || m_wrapWidth <= 0)
        return;
    m_layout.layOut(m_block, m_wrapWidth);
    setImplicitSize(m_wrapWidth, m_layout.size().height());
    update();
    emit laidOut();
}

/// Text that runs from the right stands against the right of the wrapping width, which may be past this
/// item's.
QPointF BlockView::offset() const {
    return {isRightToLeft() ? m_wrapWidth - width()
                            : std::clamp(m_scrollX, 0.0, std::max(0.0, contentWidth() - width())),
            0};
}

QString BlockView::linkAt(QPointF point) const {
    const auto character = contains(point) ? m_layout.characterAt(point + offset()) : -1;
    return character < 0 ? QString{} : markdown::spansIn(m_block.spans, character, 1).value(0).link;
}

void BlockView::select(qsizetype start, qsizetype end) {
    if (const std::pair selection{start, end}; std::exchange(m_selection, selection) != selection)
        update();
}

void BlockView::paint(QPainter* painter) {
    painter->translate(-offset());
    m_layout.paint(*painter, m_selection.first, m_selection.second);
}

} // namespace cere::ui
