#include "ui/panelwindow.h"

#include "ui/controls/theme.h"
#include "ui/surfaces/placement.h"

namespace cere::ui {

PanelWindow::PanelWindow(Surfaces& surfaces, WindowLoader& loader, ViewModels& models)
    : m_surfaces(surfaces), m_loader(loader), m_models(models) {
    connect(&Theme::instance(), &Theme::scaleChanged, this, [this] {
        if (isOpen())
            place();
    });
}

Result<void> PanelWindow::load() {
    if (m_window)
        return {};
    auto loaded = m_loader.load(u"Panel"_s, m_models.windowProperties());
    if (!loaded) {
        qWarning().noquote() << loaded.error().message;
        return fail(loaded.error());
    }
    m_window = std::move(*loaded);
    m_surfaces.adopt(*m_window, Surfaces::Role::Panel);
    connect(m_window.get(), &QWindow::visibilityChanged, this, &PanelWindow::openChanged);
    m_window->installEventFilter(this);
    place(); // Laying it out now makes the first opening quicker.
    return {};
}

Result<void> PanelWindow::openBeside(const QRect& pet) {
    m_pet = pet;
    if (const auto loaded = load(); !loaded)
        return loaded;
    place();
    m_window->showNormal();
    m_window->requestActivate();
    return {};
}

void PanelWindow::moveBeside(const QRect& pet) {
    if (std::exchange(m_pet, pet) != pet && isOpen())
        place();
}

void PanelWindow::close() {
    if (m_window)
        m_window->hide();
}

void PanelWindow::reload() {
    if (!m_window)
        return;
    const bool wasOpen = isOpen();
    close();
    m_window.release()->deleteLater();
    std::ignore = wasOpen ? openBeside(m_pet) : load();
}

std::optional<QRect> PanelWindow::area() const {
    return m_window && m_window->isExposed() ? std::optional{m_area} : std::nullopt;
}

bool PanelWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonRelease)
        return false;
    const auto& click = *static_cast<QMouseEvent*>(event);
    const auto point = m_area.topLeft() + click.position().toPoint();
    if (event->type() == QEvent::MouseButtonPress)
        m_pressedOnPet = click.button() == Qt::LeftButton && !m_area.contains(point) && m_pet.contains(point);
    else if (std::exchange(m_pressedOnPet, false))
        emit petClicked();
    return false;
}

void PanelWindow::place() {
    constexpr QSize usualSize{440, 660};
    const auto& theme = Theme::instance();
    m_area = placement::beside(m_pet, usualSize * theme.scale(), placement::screenFor(m_pet));
    m_surfaces.place(*m_window, m_area);
    m_window->setMask(placement::rounded({{}, m_area.size()}, theme.radiusPanel));
}

} // namespace cere::ui
