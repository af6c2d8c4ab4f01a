#pragma once

#include "protocol/interface.h"
#include "ui/bubble.h"
#include "ui/companion/pet.h"
#include "ui/windowstate.h"
#include "ui/workspace/viewmodels.h"
#include "ui/workspace/windowloader.h"

namespace cere::ui {

/// The pet and her windows: which are open, and where.
class Desktop : public QObject {
public:
    Desktop(Surfaces& surfaces, ViewModels& models);

    void showPet();
    Result<void> togglePanel();
    Result<void> showWorkspace(const protocol::ShowParams& params);
    protocol::InterfaceStatus status() const;
    /// Closes the interface and leaves the broker working.
    void quit();

private:
    void finishStarting();
    void reopenConversation();
    void applySettings();
    Result<void> loadPanel();
    void placePanel();
    Result<void> showPanel(const QString& conversation);
    void showMenu();
    void hidePet();
    void closeFloatingWindows();
    void updatePresence();
    void updateBubble();
    /// Waits for the present event to end, so that no bubble flashes between one window and the next.
    void updateBubbleSoon();
    Task<> quitEverything();

    Surfaces& m_surfaces;
    ViewModels& m_models;
    WindowState m_windowState;
    Pet m_pet;
    WindowLoader m_loader;
    std::unique_ptr<QQuickWindow> m_panel;
    std::unique_ptr<QQuickWindow> m_workspace;
    std::unique_ptr<QQuickWindow> m_menu;
    Bubble m_bubble{m_surfaces, m_loader, m_models};
    QRect m_panelArea;
};

} // namespace cere::ui
