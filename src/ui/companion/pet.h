#pragma once

#include "ui/companion/homes.h"
#include "ui/companion/petwindows.h"
#include "ui/companion/roaming.h"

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
        bool onTop = true;
        bool roams = false;
        std::optional<Qt::Edge> dock;
        Temperament temperament; ///< But for its mood, which is the `Demeanour`'s.

        bool isLively() const { return !quiet && !reducedMotion && temperament.intensity > 0; }
    };

    Pet(Surfaces& surfaces, Homes& homes, const Manner& manner);

    void show();
    void hide();
    bool isShown() const { return m_shown; }
    /// Whether she is on a screen, and is neither carried nor gliding to her place.
    bool isStanding() const;
    QRect area() const { return m_area; }
    /// The upper part of her area, which her bubble and her menu stand beside.
    QRect head() const { return m_area.adjusted(0, 0, 0, -m_area.height() * 2 / 5); }
    /// With no `screen`, to the home that she last had.
    void goHome(const QScreen* screen = nullptr);
    const QScreen* nextScreen() const;

    const Manner& manner() const { return m_manner; }
    void setManner(const Manner& manner);
    /// While a window, her menu or a bubble is open, she does not roam.
    void setAccompanied(bool accompanied);
    /// What she looks towards while she listens.
    void setAttention(std::optional<QPoint> point);

    const Motion& motion() const { return m_figure.motion(); }
    void setSituation(Cue cue);
    bool react(Cue cue) { return m_figure.motion().react(cue); }
    bool perform(const QString& clip) { return m_figure.motion().perform(clip); }
    void setBadge(qsizetype count) { m_figure.setBadge(count); }

signals:
    void clicked();
    void menuRequested();
    /// She was shown, hidden, resized, picked up or put somewhere else.
    void placeChanged();
    void painted();

private:
    struct Grab {
        QPoint start;
        QPoint grip; ///< In her area.
        bool dragging = false;
    };

    bool isCarried() const { return m_grab && m_grab->dragging; }
    void watchScreens();
    void handlePointer(QEvent::Type type, Qt::MouseButton button, QPoint position);
    void carry(Grab& grab, QPoint pointer);
    void release(const Grab& grab);
    void setHovered(bool hovered);
    void open();
    void close();
    void reopen();
    QRect restingPlace(const QRect& area) const;
    void moveTo(const QRect& area);
    void glideTo(const QRect& area);
    void walkOn();
    void updateMotion();
    void resize(bool animated);
    void fitFigure();

    Surfaces& m_surfaces;
    Homes& m_homes;
    Manner m_manner;
    Figure m_figure;
    PetWindows m_windows{m_surfaces, m_figure};
    QRect m_area;
    Roaming m_roaming{m_surfaces, m_area};
    QVariantAnimation m_resizing;
    QVariantAnimation m_glide;
    Cue m_situation = Cue::Resting;
    std::optional<Grab> m_grab;
    std::optional<QPoint> m_attention;
    bool m_shown = false;
    bool m_hovered = false;
    bool m_accompanied = false;
};

} // namespace cere::ui
