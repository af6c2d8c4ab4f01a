#include "ui/companion/petwindows.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QScreen>

namespace cere::ui {

using Dragging = Surfaces::Dragging;

void PetWindows::Retire::operator()(FigureWindow* window) const {
    window->blockSignals(true);
    window->vacate();
    window->hide();
    window->deleteLater();
}

PetWindows::PetWindows(Surfaces& surfaces, Figure& figure) : m_surfaces(surfaces), m_figure(figure) {}

void PetWindows::showAt(const QRect& area) {
    m_open = true;
    QList<QScreen*> touched{nullptr};
    if (m_surfaces.dragging() == Dragging::WithStandIn) {
        touched = QGuiApplication::screens();
        touched.removeIf([&](const QScreen* screen) { return !screen->geometry().intersects(area); });
    }
    for (auto* screen : std::as_const(touched)) {
        auto& window = m_windows[screen];
        if (!window)
            window = open();
        if (screen == nullptr)
            m_surfaces.place(*window, area);
        else
            m_surfaces.placeOn(*window, area, *screen);
        // Some compositors draw a surface past its output, where another window already shows her.
        window->setArea(area, screen == nullptr ? area : screen->geometry());
        if (!window->isVisible())
            window->show();
    }
    for (const auto& [screen, window] : m_windows) {
        if (!touched.contains(screen))
            setHovered(*window, false);
    }
    std::erase_if(m_windows, [&](const auto& entry) { return !touched.contains(entry.first); });
}

void PetWindows::close() {
    m_open = false;
    m_windows.clear();
    m_holder.reset();
    m_pressed = m_hovered = nullptr;
}

PetWindows::Window PetWindows::open() {
    Window window{new FigureWindow{m_figure}};
    auto& opened = *window;
    m_surfaces.adopt(opened, Surfaces::Role::Pet);
    connect(&opened, &FigureWindow::pointerEvent, this,
            [this, &opened](const QMouseEvent& event) { relay(opened, event); });
    connect(&opened, &FigureWindow::hoverChanged, this,
            [this, &opened](bool hovered) { setHovered(opened, hovered); });
    connect(&opened, &QWindow::activeChanged, this, [this, &opened] {
        if (!opened.isActive())
            m_surfaces.expectDrag(opened, false); // A window has opened, and must keep the keyboard.
    });
    connect(&opened, &FigureWindow::aboutToPaint, this, &PetWindows::matchPixelRatio);
    connect(&opened, &FigureWindow::painted, this, [this, &opened] {
        if (m_holder && m_holder.get() != &opened)
            m_holder->vacate();
        emit painted();
    });
    return window;
}

void PetWindows::relay(FigureWindow& window, const QMouseEvent& event) {
    if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton) {
        m_pressed = &window;
        m_surfaces.expectDrag(window, true);
    }
    const auto position = m_surfaces.dragging() == Dragging::Directly
                              ? event.globalPosition()
                              : event.position() + window.area().topLeft();
    emit pointerEvent(event.type(), event.button(), position.toPoint());
}

void PetWindows::setHovered(FigureWindow& window, bool hovered) {
    m_surfaces.expectDrag(window, hovered);
    if (hovered || m_hovered == &window) {
        m_hovered = hovered ? &window : nullptr;
        emit hoverChanged(hovered);
    }
}

bool PetWindows::beginCarry() {
    if (m_pressed == nullptr)
        return false;
    if (m_surfaces.dragging() == Dragging::ByCompositor) {
        m_pressed->startSystemMove();
        return false;
    }
    const auto pressed =
        std::ranges::find(m_windows, m_pressed.get(), [](const auto& entry) { return entry.second.get(); });
    if (m_surfaces.dragging() == Dragging::WithStandIn && pressed != m_windows.end())
        m_holder = std::move(m_windows.extract(pressed).mapped());
    return true;
}

void PetWindows::endCarry() {
    if (!m_holder)
        return;
    setHovered(*m_holder, false);
    m_holder.reset();
}

void PetWindows::forgetPress() {
    if (m_pressed != nullptr)
        m_surfaces.expectDrag(*m_pressed, false);
}

void PetWindows::matchPixelRatio() {
    double finest = 1;
    for (const auto& [screen, window] : m_windows)
        finest = std::max(finest, window->devicePixelRatio());
    m_figure.setPixelRatio(finest);
}

} // namespace cere::ui
