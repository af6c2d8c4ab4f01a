#pragma once

#include "ui/companion/figure.h"

#include <QRasterWindow>

namespace cere::ui {

/// A transparent window that shows the figure and takes the pointer only on her. It needs no scene graph
/// and no QML engine, so she appears before either has loaded.
class FigureWindow : public QRasterWindow {
    Q_OBJECT
public:
    explicit FigureWindow(const Figure& figure);

    /// Where it is on the desktop, which Wayland does not tell.
    QRect area() const { return m_area; }
    /// It shows only what lies in `visible`. Both are in the desktop's logical pixels.
    void setArea(const QRect& area, const QRect& visible);
    /// Draws nothing from now on, but keeps the pointer that it has.
    void vacate();

signals:
    void pointerEvent(const QMouseEvent& event);
    void hoverChanged(bool hovered);
    void aboutToPaint();
    void painted();

private:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void showFrame();
    void showOutline();

    const Figure& m_figure;
    QRect m_area;
    QRect m_visible; ///< In the window. So are the next two.
    QRect m_covered;
    QRect m_drawn;
    bool m_vacant = false;
};

} // namespace cere::ui
