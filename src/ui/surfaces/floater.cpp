#include "ui/surfaces/floater.h"

namespace cere::ui {

Floater::Floater(QWindow& window, const compositor::Compositor& compositor)
    : QObject(&window), m_window(window), m_compositor(compositor) {
    connect(&window, &QWindow::visibleChanged, this, &Floater::follow, Qt::QueuedConnection);
}

void Floater::setArea(const QRect& area) {
    m_area = area;
    follow();
}

void Floater::follow() {
    stopWatching();
    if (!m_window.isVisible())
        return;
    m_watch = m_compositor.watch([this](auto) { tryToPlace(); });
    tryToPlace();
}

Task<> Floater::tryToPlace() {
    const QPointer alive{this};
    const auto layout = co_await m_compositor.layout();
    if (!alive || !layout || !m_watch)
        co_return;
    const auto own = std::ranges::find_if(layout->windows, [this](const compositor::Window& window) {
        return window.pid == QCoreApplication::applicationPid() && window.title == m_window.title();
    });
    if (own == layout->windows.end())
        co_return;
    stopWatching();
    if (const auto placed = co_await m_compositor.floatWindow(own->id, m_area); !placed)
        qWarning().noquote() << placed.error().message;
}

void Floater::stopWatching() {
    if (m_watch)
        m_watch.release()->deleteLater(); // Its listener may be running.
}

} // namespace cere::ui
