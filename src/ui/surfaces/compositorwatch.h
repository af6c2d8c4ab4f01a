#pragma once

#include "compositor/compositor.h"

namespace cere::ui {

/// Keeps the compositor from fading and blurring Cere's surfaces, and notices when it is gone.
class CompositorWatch : public QObject {
    Q_OBJECT
public:
    /// With no `compositor` it does nothing.
    explicit CompositorWatch(const compositor::Compositor* compositor) : m_compositor(compositor) {}

    /// Every event of the desktop wakes the program, so keep this off while she is still.
    void setActive(bool active);

signals:
    void lost(const QString& compositor);

private:
    const compositor::Compositor* m_compositor;
    compositor::Compositor::Watch m_watch;
};

} // namespace cere::ui
