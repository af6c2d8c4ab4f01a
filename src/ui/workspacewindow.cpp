#include "ui/workspacewindow.h"

#include "ui/companion/stage.h"

namespace cere::ui {

WorkspaceWindow::WorkspaceWindow(WindowLoader& loader, ViewModels& models)
    : m_loader(loader), m_models(models) {
    connect(&Stage::instance(), &Stage::changed, this, &WorkspaceWindow::showIcon);
}

Result<void> WorkspaceWindow::open() {
    if (const auto loaded = load(); !loaded)
        return loaded;
    m_window->setWindowStates(m_window->windowStates() & ~Qt::WindowMinimized);
    m_window->setVisible(true);
    m_window->requestActivate();
    return {};
}

std::optional<QRect> WorkspaceWindow::area() const {
    return m_window && m_window->isExposed() ? std::optional{m_window->geometry()} : std::nullopt;
}

Result<void> WorkspaceWindow::load() {
    if (m_window)
        return {};
    auto loaded = m_loader.load(u"Workspace"_s, m_models.windowProperties());
    if (!loaded)
        return fail(loaded.error());
    m_window = std::move(*loaded);
    showIcon();
    connect(m_window.get(), &QWindow::visibilityChanged, this, &WorkspaceWindow::openChanged);
    // A minimised window's card was not on screen, however long it has waited.
    connect(m_window.get(), &QWindow::windowStateChanged, &m_models.prompt, &ApprovalPrompt::disarm);
    connect(m_window.get(), &QWindow::visibleChanged, this, [this](bool visible) {
        if (!visible && m_window)
            m_window.release()->deleteLater();
    });
    return {};
}

void WorkspaceWindow::showIcon() {
    if (m_window)
        m_window->setIcon(QPixmap::fromImage(Stage::instance().icon(128)));
}

} // namespace cere::ui
