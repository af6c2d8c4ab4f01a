#pragma once

#include "ui/companion/figurewindow.h"
#include "ui/surfaces/surfaces.h"

namespace cere::ui {

/// The windows that show her: one, or with layer shell one for each output that she touches.
class PetWindows : public QObject {
    Q_OBJECT
public:
    PetWindows(Surfaces& surfaces, Figure& figure);

    bool isOpen() const { return m_open; }
    /// Opens them, or moves them.
    void showAt(const QRect& area);
    void close();

    /// Call this when a press has become a drag, before she moves. It gives false if the compositor has taken
    /// the drag over.
    bool beginCarry();
    void endCarry();
    /// Call this when a press has turned out to be a click.
    void forgetPress();

signals:
    /// `position` is in the desktop's logical pixels.
    void pointerEvent(QEvent::Type type, Qt::MouseButton button, QPoint position);
    void hoverChanged(bool hovered);
    void painted();

private:
    /// A window may be closed from one of its own handlers.
    struct Retire {
        void operator()(FigureWindow* window) const;
    };
    using Window = std::unique_ptr<FigureWindow, Retire>;

    Window open();
    void relay(FigureWindow& window, const QMouseEvent& event);
    void setHovered(FigureWindow& window, bool hovered);
    void matchPixelRatio();

    Surfaces& m_surfaces;
    Figure& m_figure;
    std::map<QScreen*, Window> m_windows; ///< By null, for one that spans the outputs.
    Window m_holder;                      ///< Stays still and holds the pointer, while others carry her.
    QPointer<FigureWindow> m_pressed;
    QPointer<FigureWindow> m_hovered;
    bool m_open = false;
};

} // namespace cere::ui
