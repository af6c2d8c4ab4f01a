#pragma once

#include "ui/companion/figurewindow.h"
#include "ui/surfaces/surfaces.h"

#include <QVariantAnimation>

namespace cere::ui {

/// Cere on the desktop: where she stands, and what the pointer does to her.
class Pet : public QObject {
    Q_OBJECT
public:
    struct Manner {
        int size = 100; ///< In percent.
        bool quiet = false;
        bool reducedMotion = false;

        bool isLively() const { return !quiet && !reducedMotion; }
        bool operator==(const Manner&) const = default;
    };

    /// With no `position`, she stands in the lower right corner.
    Pet(Surfaces& surfaces, std::optional<QPoint> position, const Manner& manner);

    void show();
    void hide();
    bool isShown() const { return m_shown; }
    bool isCarried() const { return m_grab && m_grab->dragging; }
    QRect area() const { return m_area; }
    /// The upper part of her area, which her bubble and her menu stand beside.
    QRect head() const { return m_area.adjusted(0, 0, 0, -m_area.height() * 2 / 5); }

    const Manner& manner() const { return m_manner; }
    void setManner(const Manner& manner);

    /// What she is acting.
    Cue cue() const { return m_figure.motion().shown(); }
    void setSituation(Cue cue);
    void react(Cue cue) { m_figure.motion().react(cue); }
    void setBadge(qsizetype count) { m_figure.setBadge(count); }

signals:
    void clicked();
    void menuRequested();
    /// The user moved or resized her.
    void repositioned(const QPoint& position);
    /// She was shown, hidden, picked up or put somewhere else.
    void placeChanged();
    void painted();

private:
    struct Grab {
        QPoint pointer;
        QPoint origin;
        QPointF grip; ///< In her window.
        bool dragging = false;
    };

    void handlePointer(const QMouseEvent& event);
    void setHovered(bool hovered);
    void showHandling();
    void beginDrag();
    void carry(const Grab& grab, QPoint travel);
    void drop();
    void returnToScreen();
    void updateMotion();
    void setZoom(double zoom);

    Surfaces& m_surfaces;
    Manner m_manner;
    Figure m_figure;
    FigureWindow m_window;
    std::unique_ptr<FigureWindow> m_standIn;
    QRect m_area;
    QVariantAnimation m_resizing;
    Cue m_situation = Cue::Resting;
    std::optional<Grab> m_grab;
    bool m_shown = false;
    bool m_hovered = false;
};

} // namespace cere::ui
