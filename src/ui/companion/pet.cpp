#include "ui/companion/pet.h"

#include "ui/companion/demeanour.h"
#include "ui/companion/stage.h"
#include "ui/surfaces/placement.h"

#include <QGuiApplication>
#include <QScreen>
#include <QStyleHints>

namespace cere::ui {

Pet::Pet(Surfaces& surfaces, Homes& homes, const Manner& manner)
    : m_surfaces(surfaces),
      m_homes(homes),
      m_manner(manner),
      m_figure(Puppet::shown(), manner.size / 100.0),
      m_area(restingPlace(homes.present(m_figure.size()))) {
    m_surfaces.setKeepsOnTop(manner.onTop);
    connect(&m_windows, &PetWindows::pointerEvent, this, &Pet::handlePointer);
    connect(&m_windows, &PetWindows::hoverChanged, this, &Pet::setHovered);
    connect(&m_windows, &PetWindows::painted, this, &Pet::painted);
    connect(&m_roaming, &Roaming::courseChanged, this, &Pet::updateMotion);
    connect(&m_figure.motion(), &Motion::moved, this, &Pet::walkOn);

    const auto& demeanour = Demeanour::instance();
    connect(&demeanour, &Demeanour::moodChanged, this, [this] {
        updateMotion();
        react(Cue::Moved);
    });
    connect(&demeanour, &Demeanour::speechChanged, this,
            [this] { m_figure.motion().setSpeech(Demeanour::instance().speech()); });
    connect(&Stage::instance(), &Stage::changed, this, [this] {
        m_figure.setPuppet(Puppet::shown());
        fitFigure();
        m_homes.remember(m_area);
        react(Cue::Greeting);
    });

    m_resizing.setEasingCurve(QEasingCurve::InOutQuad);
    connect(&m_resizing, &QVariantAnimation::valueChanged, this, [this](const QVariant& zoom) {
        if (m_resizing.state() != QAbstractAnimation::Running)
            return;
        m_figure.setZoom(zoom.toDouble());
        fitFigure();
    });
    connect(&m_resizing, &QAbstractAnimation::finished, this, [this] { m_homes.remember(m_area); });
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& corner) {
        if (m_glide.state() == QAbstractAnimation::Running)
            moveTo({corner.toPoint(), m_area.size()});
    });
    connect(&m_glide, &QAbstractAnimation::finished, this, [this] {
        updateMotion();
        emit placeChanged();
    });
    watchScreens();
}

void Pet::watchScreens() {
    const auto watch = [this](QScreen* screen) {
        connect(screen, &QScreen::geometryChanged, this, &Pet::reopen, Qt::QueuedConnection);
    };
    std::ranges::for_each(QGuiApplication::screens(), watch);
    connect(qGuiApp, &QGuiApplication::screenAdded, this, watch);
    // At once, or Qt would move her windows to another screen.
    connect(qGuiApp, &QGuiApplication::screenRemoved, this, &Pet::close);
    for (const auto signal : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved})
        connect(qGuiApp, signal, this, &Pet::reopen, Qt::QueuedConnection);
}

void Pet::show() {
    const bool wasShown = std::exchange(m_shown, true);
    open();
    if (!wasShown)
        react(Cue::Greeting);
}

void Pet::hide() {
    m_shown = false;
    close();
}

void Pet::open() {
    if (!m_shown || m_windows.isOpen() || placement::screenAt(m_area) == nullptr)
        return;
    m_area = restingPlace({m_area.topLeft(), m_figure.size()});
    m_figure.setPixelRatio(placement::screenAt(m_area)->devicePixelRatio());
    m_windows.showAt(m_area);
    updateMotion();
    emit placeChanged();
}

void Pet::close() {
    m_glide.stop();
    m_windows.close();
    m_grab.reset();
    setHovered(false);
    emit placeChanged();
}

/// The outputs have changed. A surface whose output has gone still counts as visible, so all are made anew.
void Pet::reopen() {
    close();
    m_area = m_homes.present(m_figure.size());
    open();
}

void Pet::goHome(const QScreen* screen) {
    const auto size = m_figure.size();
    const auto home = restingPlace(screen == nullptr ? m_homes.present(size) : m_homes.on(*screen, size));
    if (screen != nullptr)
        m_homes.remember(home);
    glideTo(home);
}

const QScreen* Pet::nextScreen() const {
    const auto screens = QGuiApplication::screens();
    return screens.value(screens.indexOf(placement::screenAt(m_area)) + 1, screens.value(0));
}

bool Pet::isStanding() const {
    return m_windows.isOpen() && !isCarried() && m_glide.state() != QAbstractAnimation::Running;
}

QRect Pet::restingPlace(const QRect& area) const {
    return placement::docked(area, placement::screenFor(area), m_manner.dock);
}

void Pet::moveTo(const QRect& area) {
    m_area = area;
    if (m_windows.isOpen())
        m_windows.showAt(area);
}

void Pet::glideTo(const QRect& area) {
    m_glide.stop();
    m_roaming.setFree(false);
    if (area != m_area && m_figure.motion().isRunning()) {
        m_glide.setStartValue(m_area.topLeft());
        m_glide.setEndValue(area.topLeft());
        m_glide.start();
    } else {
        moveTo(area);
    }
    updateMotion();
    emit placeChanged();
}

void Pet::walkOn() {
    if (m_roaming.stroll().isWalking() && m_figure.motion().shown() == Cue::Roaming)
        moveTo({m_roaming.step(), m_area.size()});
}

void Pet::setManner(const Manner& manner) {
    const auto before = std::exchange(m_manner, manner);
    if (manner.onTop != before.onTop) {
        m_surfaces.setKeepsOnTop(manner.onTop);
        close();
        open();
    }
    updateMotion();
    if (manner.size != before.size)
        resize(manner.isLively());
    if (manner.dock != before.dock && !isCarried())
        glideTo(restingPlace(manner.dock ? m_area : m_homes.present(m_area.size())));
}

void Pet::resize(bool animated) {
    m_resizing.stop();
    if (animated) {
        m_resizing.setStartValue(m_figure.zoom());
        m_resizing.setEndValue(m_manner.size / 100.0);
        m_resizing.start();
        return;
    }
    m_figure.setZoom(m_manner.size / 100.0);
    fitFigure();
    m_homes.remember(m_area);
}

/// Her feet stay where they are, as far as the screen allows.
void Pet::fitFigure() {
    m_roaming.setFree(false);
    const auto size = m_figure.size();
    const QPoint growth{(size.width() / 2) - (m_area.width() / 2), size.height() - m_area.height()};
    moveTo(placement::docked({m_area.topLeft() - growth, size}, placement::screenFor(m_area), m_manner.dock));
    updateMotion();
    emit placeChanged();
}

void Pet::setAccompanied(bool accompanied) {
    if (std::exchange(m_accompanied, accompanied) != accompanied)
        updateMotion();
}

void Pet::setAttention(std::optional<QPoint> point) {
    if (std::exchange(m_attention, point) != point)
        updateMotion();
}

void Pet::setSituation(Cue cue) {
    m_situation = cue;
    updateMotion();
}

void Pet::updateMotion() {
    const bool lively = m_windows.isOpen() && m_manner.isLively();
    m_roaming.setDock(m_manner.dock);
    m_roaming.setFree(lively && m_manner.roams && m_situation == Cue::Resting && !m_accompanied &&
                      !m_hovered && !m_grab && isStanding());
    const auto& stroll = m_roaming.stroll();
    auto heading = stroll.direction();
    if (m_attention && m_situation == Cue::Listening && lively)
        heading.setX(m_attention->x() < m_area.center().x() ? -0.7 : 0.7);
    auto temperament = m_manner.temperament;
    temperament.mood = Demeanour::instance().mood();

    auto& motion = m_figure.motion();
    motion.setTemperament(temperament);
    motion.setHeading(heading);
    motion.setSituation(m_manner.quiet ? Cue::Resting : stroll.isWalking() ? Cue::Roaming : m_situation);
    motion.setHandling(isCarried() ? Cue::Carried : m_hovered ? std::optional{Cue::Hovered} : std::nullopt);
    motion.setRunning(lively);
}

void Pet::setHovered(bool hovered) {
    m_hovered = hovered;
    m_figure.keepOutline(hovered);
    updateMotion();
}

void Pet::handlePointer(QEvent::Type type, Qt::MouseButton button, QPoint position) {
    if (type == QEvent::MouseButtonPress && button == Qt::LeftButton) {
        m_glide.stop();
        m_grab = {.start = position, .grip = position - m_area.topLeft()};
        updateMotion();
    } else if (type == QEvent::MouseButtonPress && button == Qt::RightButton && !m_grab) {
        emit menuRequested();
    } else if (type == QEvent::MouseMove && m_grab) {
        carry(*m_grab, position);
    } else if (type == QEvent::MouseButtonRelease && button == Qt::LeftButton && m_grab) {
        const auto grab = *m_grab;
        m_grab.reset();
        release(grab);
    }
}

void Pet::carry(Grab& grab, QPoint pointer) {
    if (!grab.dragging) {
        if ((pointer - grab.start).manhattanLength() < QGuiApplication::styleHints()->startDragDistance())
            return;
        if (!m_windows.beginCarry()) {
            m_grab.reset();
            return;
        }
        grab.dragging = true;
        updateMotion();
        emit placeChanged();
    }
    const auto corner = pointer - grab.grip;
    const auto across = (m_figure.toRig(corner) - m_figure.toRig(m_area.topLeft())).x();
    m_figure.motion().drag(m_figure.toRig(grab.grip), across);
    moveTo({corner, m_area.size()});
}

void Pet::release(const Grab& grab) {
    if (!grab.dragging) {
        m_windows.forgetPress();
        updateMotion();
        react(Cue::Clicked);
        emit clicked();
        return;
    }
    m_windows.endCarry();
    const auto place = restingPlace(m_area);
    m_homes.remember(place);
    glideTo(place);
    react(Cue::Landed);
}

} // namespace cere::ui
