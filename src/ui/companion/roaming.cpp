#include "ui/companion/roaming.h"

#include "ui/surfaces/placement.h"

#include <QGuiApplication>
#include <QScreen>

namespace cere::ui {

Roaming::Roaming(const Surfaces& surfaces, const QRect& area) : m_surfaces(surfaces), m_area(area) {
    m_poll.setInterval(500ms);
    m_poll.callOnTimeout(this, [this] { look(); });
}

void Roaming::setFree(bool free) {
    if (free && !m_poll.isActive() && m_surfaces.givesPointer())
        m_poll.start();
    if (free)
        return;
    m_poll.stop();
    m_stroll.halt();
}

Task<> Roaming::look() {
    if (std::exchange(m_looking, true))
        co_return;
    const QPointer alive{this};
    const auto pointer = co_await m_surfaces.pointer();
    if (!alive)
        co_return;
    bool mayWalk = pointer && m_stroll.wouldWalk(m_area, *pointer, ground());
    if (mayWalk)
        mayWalk = !co_await m_surfaces.showsFullscreen();
    if (!alive)
        co_return;

    m_looking = false;
    if (!m_stroll.isWalking())
        m_sinceStep.start();
    if (pointer && mayWalk && m_poll.isActive())
        m_stroll.aim(m_area, *pointer, ground());
    else
        m_stroll.halt();
    emit courseChanged();
}

QList<QRect> Roaming::ground() const {
    if (m_dock) {
        const auto screen = placement::screenFor(m_area);
        const auto corner = [&](QPoint point) {
            return placement::docked({point, m_area.size()}, screen, m_dock);
        };
        return {corner(screen.topLeft()) | corner(screen.bottomRight())};
    }
    QList<QRect> screens;
    for (const auto* screen : QGuiApplication::screens())
        screens.append(screen->geometry());
    return screens;
}

QPoint Roaming::step() {
    constexpr qint64 longestStep = 50; // After a stall she goes on from where she was.
    const auto direction = m_stroll.direction();
    m_stroll.advance(static_cast<double>(std::min(m_sinceStep.restart(), longestStep)) / 1000);
    if ((m_stroll.direction() - direction).manhattanLength() > 0.1)
        emit courseChanged();
    return m_stroll.topLeft();
}

} // namespace cere::ui
