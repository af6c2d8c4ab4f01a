#pragma once

#include "ui/surfaces/surfaces.h"
#include "ui/workspace/viewmodels.h"
#include "ui/workspace/windowloader.h"

namespace cere::ui {

/// The window of her menu, which exists only while it is open.
class MenuWindow : public QObject {
    Q_OBJECT
public:
    MenuWindow(Surfaces& surfaces, WindowLoader& loader, ViewModels& models);

    void openBeside(const QRect& head);
    void close();
    bool isOpen() const { return m_window != nullptr; }

signals:
    void openChanged();

private:
    Surfaces& m_surfaces;
    WindowLoader& m_loader;
    ViewModels& m_models;
    std::unique_ptr<QQuickWindow> m_window;
};

} // namespace cere::ui
