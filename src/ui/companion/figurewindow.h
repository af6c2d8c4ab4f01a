#pragma once

#include "ui/companion/figure.h"

#include <QRasterWindow>

namespace cere::ui {

/// A transparent window that shows the figure and takes the pointer only on her. It needs no scene graph
/// and no QML engine, so she appears before either has loaded.
class FigureWindow : public QRasterWindow {
    Q_OBJECT
public:
    explicit FigureWindow(Figure& figure);

    /// Draws nothing, but keeps the pointer that it has.
    void setVacant(bool vacant);

signals:
    void pointerEvent(const QMouseEvent& event);
    void hoverChanged(bool hovered);
    void painted();

private:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    Figure& m_figure;
    bool m_vacant = false;
};

} // namespace cere::ui
