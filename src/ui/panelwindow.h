#pragma once

#include "ui/surfaces/surfaces.h"
#include "ui/workspace/viewmodels.h"
#include "ui/workspace/windowloader.h"

namespace cere::ui {

/// The compact panel's window. It stays loaded while it is closed, so that it opens at once.
class PanelWindow : public QObject {
    Q_OBJECT
public:
    PanelWindow(Surfaces& surfaces, WindowLoader& loader, ViewModels& models);

    Result<void> load();
    Result<void> openBeside(const QRect& pet);
    /// Does nothing while it is closed.
    void moveBeside(const QRect& pet);
    void close();
    /// Makes the window anew, for a change in how it is kept on top.
    void reload();

    bool isOpen() const { return isShowing(m_window.get()); }
    /// Nothing until it is on screen.
    std::optional<QRect> area() const;
    QPoint middle() const { return m_area.center(); }

signals:
    void openChanged();
    /// Hyprland gives the pointer to a panel that opens, until it next moves. So her second click comes here.
    void petClicked();

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void place();

    Surfaces& m_surfaces;
    WindowLoader& m_loader;
    ViewModels& m_models;
    std::unique_ptr<QQuickWindow> m_window;
    QRect m_pet;
    QRect m_area;
    bool m_pressedOnPet = false;
};

} // namespace cere::ui
