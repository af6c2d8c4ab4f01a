#pragma once

#include "protocol/interface.h"
#include "ui/bubble.h"
#include "ui/menuwindow.h"
#include "ui/panelwindow.h"
#include "ui/reactions.h"
#include "ui/surfaces/compositorwatch.h"
#include "ui/windowstate.h"
#include "ui/workspacewindow.h"

namespace cere::ui {

/// Decides which of her windows are open.
class Desktop : public QObject {
public:
    Desktop(Surfaces& surfaces, ViewModels& models);

    Pet& pet() { return m_pet; }
    void showPet();
    void hidePet();
    Result<void> togglePanel();
    Result<void> showWorkspace(const protocol::ShowParams& params);
    protocol::InterfaceStatus status() const;
    /// Closes the interface and leaves the broker working.
    void quit();

private:
    void finishStarting();
    void reopenConversation();
    void applySettings();
    Result<void> showPanel(const QString& conversation);
    void toggleMenu();
    void closeFloatingWindows();
    void arrange();
    /// Waits for the present event to end, so that no bubble flashes between one window and the next.
    void arrangeSoon();
    Task<> quitEverything();

    Surfaces& m_surfaces;
    ViewModels& m_models;
    WindowState m_windowState;
    Pet m_pet{m_surfaces, m_windowState.homes(), m_windowState.manner()};
    bool m_dismissed = false; ///< The user has hidden her.
    Reactions m_reactions{m_pet, m_models};
    CompositorWatch m_compositorWatch{m_surfaces.compositor()};
    WindowLoader m_loader;
    PanelWindow m_panel{m_surfaces, m_loader, m_models};
    WorkspaceWindow m_workspace{m_loader, m_models};
    MenuWindow m_menu{m_surfaces, m_loader, m_models};
    Bubble m_bubble{m_surfaces, m_loader, m_models};
};

} // namespace cere::ui
