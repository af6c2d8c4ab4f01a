#include "ui/companion/figurewindow.h"

#include <QMouseEvent>
#include <QPainter>

namespace cere::ui {

FigureWindow::FigureWindow(const Figure& figure) : m_figure(figure) {
    QSurfaceFormat transparent;
    transparent.setAlphaBufferSize(8);
    setFormat(transparent);
    setTitle(QStringLiteral("Cere pet"));
    connect(&figure, &Figure::frameChanged, this, &FigureWindow::showFrame);
    connect(&figure, &Figure::outlineChanged, this, &FigureWindow::showOutline);
}

void FigureWindow::setArea(const QRect& area, const QRect& visible) {
    m_area = area;
    if (const auto own = (area & visible).translated(-area.topLeft()); std::exchange(m_visible, own) != own) {
        showOutline();
        update();
    }
    showFrame(); // A layer surface moves with its next frame.
}

void FigureWindow::vacate() {
    if (!std::exchange(m_vacant, true))
        update();
}

void FigureWindow::showFrame() {
    if (m_vacant)
        return;
    // At a fractional scale, the edges of a part would not fall on whole pixels.
    const bool wholePixels = devicePixelRatio() == std::round(devicePixelRatio());
    update(wholePixels && !m_covered.isEmpty() ? m_covered | m_drawn : QRect{{}, size()});
}

void FigureWindow::showOutline() {
    if (m_vacant)
        return;
    const auto outline = m_figure.outline() & m_visible;
    m_covered = outline.boundingRect();
    setMask(outline.isEmpty() ? QRegion{-1, -1, 1, 1} : outline); // An empty mask would take every click.
}

bool FigureWindow::event(QEvent* event) {
    const auto type = event->type();
    if (type == QEvent::MouseButtonPress || type == QEvent::MouseMove || type == QEvent::MouseButtonRelease)
        emit pointerEvent(*static_cast<QMouseEvent*>(event));
    else if (type == QEvent::Enter || type == QEvent::Leave)
        emit hoverChanged(type == QEvent::Enter);
    else if (type == QEvent::Close && event->spontaneous())
        event->ignore(); // Her menu hides her.
    return (type == QEvent::Close && !event->isAccepted()) || QRasterWindow::event(event);
}

void FigureWindow::paintEvent(QPaintEvent* /*event*/) {
    emit aboutToPaint();
    const QRect whole{{}, size()};
    QPainter painter{this};
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    if (m_vacant || m_visible != whole) {
        painter.fillRect(whole, Qt::transparent);
        painter.setClipRect(m_visible, Qt::IntersectClip);
    }
    if (m_vacant)
        return;
    // At a seam, the frame suits the finer of the two outputs.
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          m_figure.frame().devicePixelRatio() != devicePixelRatio());
    painter.drawImage(0, 0, m_figure.frame());
    m_drawn = m_covered;
    emit painted();
}

} // namespace cere::ui
