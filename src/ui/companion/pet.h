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
    QRect area() const { return m_area; }

    void setStance(Stance stance);
    void setBadge(qsizetype count) { m_figure.setBadge(count); }

signals:
    void clicked();
    void menuRequested();
    void dropped(const QPoint& position);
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
