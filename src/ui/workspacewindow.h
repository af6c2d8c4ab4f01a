#pragma once

#include "ui/workspace/viewmodels.h"
#include "ui/workspace/windowloader.h"

namespace cere::ui {

/// The workspace's window. Closed, it gives its memory back.
class WorkspaceWindow : public QObject {
    Q_OBJECT
public:
    WorkspaceWindow(WindowLoader& loader, ViewModels& models);

    Result<void> open();
    bool isOpen() const { return isShowing(m_window.get()); }
    /// Nothing until it is on screen.
    std::optional<QRect> area() const;

signals:
    void openChanged();

private:
    Result<void> load();
    void showIcon();

    WindowLoader& m_loader;
    ViewModels& m_models;
    std::unique_ptr<QQuickWindow> m_window;
};

} // namespace cere::ui
