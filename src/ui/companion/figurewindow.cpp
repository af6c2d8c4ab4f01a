#include "ui/companion/figurewindow.h"

#include <QMouseEvent>
#include <QPainter>

namespace cere::ui {

FigureWindow::FigureWindow(Figure& figure) : m_figure(figure) {
    QSurfaceFormat transparent;
    transparent.setAlphaBufferSize(8);
    setFormat(transparent);
    setTitle(QStringLiteral("Cere pet"));
    resize(figure.size());
    figure.setPixelRatio(devicePixelRatio());
    setMask(figure.outline());

    connect(&figure, &Figure::frameChanged, this, [this] {
        if (!m_vacant)
            update();
    });
    connect(&figure, &Figure::outlineChanged, this, [this] {
        if (!m_vacant)
            setMask(m_figure.outline());
    });
}

void FigureWindow::setVacant(bool vacant) {
    m_vacant = vacant;
    if (!vacant)
        setMask(m_figure.outline());
    update();
}

bool FigureWindow::event(QEvent* event) {
    const auto type = event->type();
    if (type == QEvent::MouseButtonPress || type == QEvent::MouseMove || type == QEvent::MouseButtonRelease)
        emit pointerEvent(*static_cast<QMouseEvent*>(event));
    else if (type == QEvent::Enter || type == QEvent::Leave)
        emit hoverChanged(type == QEvent::Enter);
    return QRasterWindow::event(event);
}

void FigureWindow::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    if (m_vacant) {
        painter.fillRect(QRect{{}, size()}, Qt::transparent);
        return;
    }
    m_figure.setPixelRatio(devicePixelRatio());
    painter.drawImage(0, 0, m_figure.frame());
    emit painted();
}

} // namespace cere::ui
