#pragma once

#include "ui/companion/figurewindow.h"
#include "ui/surfaces/surfaces.h"

namespace cere::ui {

/// Cere on the desktop: where she stands, and what the pointer does to her.
class Pet : public QObject {
    Q_OBJECT
public:
    /// With no `position`, she stands in the lower right corner.
    Pet(Surfaces& surfaces, std::optional<QPoint> position);

    void show();
    void hide();
    bool isShown() const { return m_shown; }
    bool isCarried() const { return m_grab && m_grab->dragging; }
    QRect area() const { return m_area; }
    /// The upper part of her area, which her bubble and her menu stand beside.
    QRect head() const { return m_area.adjusted(0, 0, 0, -m_area.height() * 2 / 5); }

    void setStance(Stance stance);
    void setBadge(qsizetype count) { m_figure.setBadge(count); }

signals:
    void clicked();
    void menuRequested();
    void dropped(const QPoint& position);
    /// She was shown, hidden, picked up or put somewhere else.
    void placeChanged();
    void painted();

private:
    struct Grab {
        QPoint pointer;
        QPoint origin;
        bool dragging = false;
    };

    void handlePointer(const QMouseEvent& event);
    void beginDrag();
    void carryTo(QPoint position);
    void drop();
    void returnToScreen();

    Surfaces& m_surfaces;
    Figure m_figure;
    FigureWindow m_window;
    std::unique_ptr<FigureWindow> m_standIn;
    QRect m_area;
    Stance m_stance = Stance::Resting;
    std::optional<Grab> m_grab;
    bool m_shown = false;
};

} // namespace cere::ui
