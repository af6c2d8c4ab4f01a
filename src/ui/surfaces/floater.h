#pragma once

#include "compositor/compositor.h"

#include <QWindow>

namespace cere::ui {

/// Has the compositor float an ordinary Wayland window at a given place, each time that it appears.
class Floater : public QObject {
    Q_OBJECT
public:
    /// It ends with `window`.
    Floater(QWindow& window, const compositor::Compositor& compositor);

    void setArea(const QRect& area);

private:
    void follow();
    Task<> tryToPlace();
    void stopWatching();

    QWindow& m_window;
    const compositor::Compositor& m_compositor;
    compositor::Compositor::Watch m_watch; ///< Only until the compositor knows the window.
    QRect m_area;
};

} // namespace cere::ui
