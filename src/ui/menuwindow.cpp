#include "ui/menuwindow.h"

#include "ui/controls/theme.h"
#include "ui/surfaces/placement.h"

namespace cere::ui {

MenuWindow::MenuWindow(Surfaces& surfaces, WindowLoader& loader, ViewModels& models)
    : m_surfaces(surfaces), m_loader(loader), m_models(models) {}

void MenuWindow::openBeside(const QRect& head) {
    close();
    auto loaded = m_loader.load(u"PetMenu"_s, {{u"navigation"_s, QVariant::fromValue(&m_models.navigation)},
                                               {u"options"_s, QVariant::fromValue(&m_models.petOptions)}});
    if (!loaded) {
        qWarning().noquote() << loaded.error().message;
        return;
    }
    m_window = std::move(*loaded);
    m_surfaces.adopt(*m_window, Surfaces::Role::Popup);
    m_window->setMask(placement::rounded({{}, m_window->size()}, Theme::instance().radiusCard));
    m_surfaces.place(*m_window, placement::beside(head, m_window->size(), placement::screenFor(head)));
    m_window->setVisible(true);
    connect(m_window.get(), &QWindow::visibleChanged, this, &MenuWindow::close);
    emit openChanged();
}

void MenuWindow::close() {
    if (!m_window)
        return;
    auto* window = m_window.release();
    window->hide();
    window->deleteLater(); // One of its own handlers may be running.
    emit openChanged();
}

} // namespace cere::ui
