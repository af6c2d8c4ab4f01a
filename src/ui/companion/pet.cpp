#include "ui/companion/pet.h"

#include "ui/surfaces/placement.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QScreen>
#include <QStyleHints>

namespace cere::ui {

using Dragging = Surfaces::Dragging;

Pet::Pet(Surfaces& surfaces, std::optional<QPoint> position, const Manner& manner)
    : m_surfaces(surfaces),
      m_manner(manner),
      m_figure(Puppet::shown(), manner.size / 100.0),
      m_window(m_figure),
      m_area({}, m_figure.size()) {
    constexpr QPoint cornerGap{32, 16};
    if (position)
        m_area.moveTo(*position);
    else
        m_area.moveBottomRight(QGuiApplication::primaryScreen()->availableGeometry().bottomRight() -
                               cornerGap);
    m_surfaces.adopt(m_window, Surfaces::Role::Pet);

    connect(&m_window, &FigureWindow::pointerEvent, this, &Pet::handlePointer);
    connect(&m_window, &FigureWindow::hoverChanged, this, &Pet::setHovered);
    connect(&m_window, &FigureWindow::painted, this, &Pet::painted);
    m_resizing.setEasingCurve(QEasingCurve::InOutQuad);
    connect(&m_resizing, &QVariantAnimation::valueChanged, this, [this](const QVariant& zoom) {
        if (m_resizing.state() == QAbstractAnimation::Running)
            setZoom(zoom.toDouble());
    });
    connect(&m_resizing, &QAbstractAnimation::finished, this,
            [this] { emit repositioned(m_area.topLeft()); });
    const auto watch = [this](QScreen* screen) {
        connect(screen, &QScreen::geometryChanged, this, &Pet::returnToScreen, Qt::QueuedConnection);
    };
    std::ranges::for_each(QGuiApplication::screens(), watch);
    connect(qGuiApp, &QGuiApplication::screenAdded, this, watch);
    for (const auto signal : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved})
        connect(qGuiApp, signal, this, &Pet::returnToScreen, Qt::QueuedConnection);
}

void Pet::show() {
    m_shown = true;
    // With every output gone, Qt offers a placeholder screen that no surface can be put on.
    if (m_window.isVisible() || QGuiApplication::primaryScreen()->geometry().isEmpty())
        return;
    m_area = placement::within(m_area, placement::screenFor(m_area));
    m_surfaces.place(m_window, m_area);
    m_window.show();
    updateMotion();
    emit placeChanged();
}

void Pet::hide() {
    m_shown = false;
    m_window.hide();
    setHovered(false);
    updateMotion();
    emit placeChanged();
}

/// A surface whose output has gone still counts as visible, so it is made anew.
void Pet::returnToScreen() {
    if (!m_shown)
        return;
    hide();
    show();
}

void Pet::setManner(const Manner& manner) {
    const auto before = std::exchange(m_manner, manner);
    updateMotion();
    if (manner.size == before.size)
        return;
    m_resizing.stop();
    if (manner.reducedMotion) {
        setZoom(manner.size / 100.0);
        emit repositioned(m_area.topLeft());
        return;
    }
    m_resizing.setStartValue(m_figure.zoom());
    m_resizing.setEndValue(manner.size / 100.0);
    m_resizing.start();
}

/// Her feet stay where they are, as far as the screen allows.
void Pet::setZoom(double zoom) {
    const auto screen = placement::screenFor(m_area);
    m_figure.setZoom(zoom);
    const auto size = m_figure.size();
    const QPoint growth{(size.width() / 2) - (m_area.width() / 2), size.height() - m_area.height()};
    m_area = placement::within({m_area.topLeft() - growth, size}, screen);
    m_surfaces.place(m_standIn ? *m_standIn : m_window, m_area);
    emit placeChanged();
}

void Pet::setSituation(Cue cue) {
    m_situation = cue;
    updateMotion();
}

void Pet::updateMotion() {
    m_figure.motion().setSituation(m_manner.quiet ? Cue::Resting : m_situation);
    m_figure.motion().setRunning(m_window.isVisible() && m_manner.isLively());
}

void Pet::setHovered(bool hovered) {
    m_hovered = hovered;
    m_figure.keepOutline(hovered);
    showHandling();
}

void Pet::showHandling() {
    if (isCarried())
        m_figure.motion().setHandling(Cue::Carried);
    else
        m_figure.motion().setHandling(m_hovered ? std::optional{Cue::Hovered} : std::nullopt);
}

void Pet::handlePointer(const QMouseEvent& event) {
    const auto pointer =
        (m_surfaces.dragging() == Dragging::Directly ? event.globalPosition() : event.position()).toPoint();
    if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton) {
        m_grab = {.pointer = pointer, .origin = m_area.topLeft(), .grip = event.position()};
        m_surfaces.holdPointer(m_window, true);
    } else if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::RightButton && !m_grab) {
        emit menuRequested();
    } else if (event.type() == QEvent::MouseMove && m_grab) {
        const auto travel = pointer - m_grab->pointer;
        if (!m_grab->dragging &&
            travel.manhattanLength() >= QGuiApplication::styleHints()->startDragDistance())
            beginDrag();
        if (m_grab && m_grab->dragging)
            carry(*m_grab, travel);
    } else if (event.type() == QEvent::MouseButtonRelease && event.button() == Qt::LeftButton && m_grab) {
        const bool wasDragged = m_grab->dragging;
        m_grab.reset();
        m_surfaces.holdPointer(m_window, false);
        showHandling();
        react(wasDragged ? Cue::Landed : Cue::Clicked);
        if (wasDragged)
            drop();
        else
            emit clicked();
    }
}

void Pet::beginDrag() {
    if (m_surfaces.dragging() == Dragging::ByCompositor) {
        m_grab.reset();
        m_window.startSystemMove();
        return;
    }
    m_grab->dragging = true; // NOLINT(bugprone-unchecked-optional-access)
    showHandling();
    emit placeChanged();
    if (m_surfaces.dragging() == Dragging::WithStandIn) {
        m_standIn = std::make_unique<FigureWindow>(m_figure);
        m_surfaces.adopt(*m_standIn, Surfaces::Role::Pet);
        m_standIn->setFlag(Qt::WindowTransparentForInput);
        m_surfaces.place(*m_standIn, m_area);
        m_standIn->show();
        m_window.setVacant(true);
    }
}

void Pet::carry(const Grab& grab, QPoint travel) {
    const auto position = grab.origin + travel;
    const auto across = (m_figure.toRig(position) - m_figure.toRig(m_area.topLeft())).x();
    m_figure.motion().drag(m_figure.toRig(grab.grip), across);
    m_area.moveTo(position);
    m_surfaces.place(m_standIn ? *m_standIn : m_window, m_area);
}

void Pet::drop() {
    m_area = placement::within(m_area, placement::screenFor(m_area));
    m_surfaces.place(m_window, m_area);
    m_window.setVacant(false);
    m_standIn.reset();
    emit repositioned(m_area.topLeft());
    emit placeChanged();
}

} // namespace cere::ui
