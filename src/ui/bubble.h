#pragma once

#include "ui/surfaces/surfaces.h"
#include "ui/workspace/viewmodels.h"
#include "ui/workspace/windowloader.h"

#include <QQuickItem>

namespace cere::ui {

/// The speech bubble's window, which exists only while she has something to say.
class Bubble : public QObject {
public:
    Bubble(Surfaces& surfaces, WindowLoader& loader, ViewModels& models);

    /// Opens the bubble beside `head`, or moves it there.
    void showBeside(const QRect& head);
    void close();
    /// Nothing while it is closed.
    std::optional<QRect> area() const;

private:
    Result<void> load();
    void place();

    Surfaces& m_surfaces;
    WindowLoader& m_loader;
    ViewModels& m_models;
    std::unique_ptr<QQuickWindow> m_window;
    QQuickItem* m_card = nullptr;
    QRect m_head;
    QRect m_area;
};

} // namespace cere::ui
