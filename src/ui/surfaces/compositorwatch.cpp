#include "ui/surfaces/compositorwatch.h"

namespace cere::ui {

void CompositorWatch::setActive(bool active) {
    using Event = compositor::Compositor::Event;
    if (!active)
        m_watch.reset();
    if (!active || m_watch || m_compositor == nullptr)
        return;
    m_watch = m_compositor->watch([this](Event event) {
        if (event == Event::Reloaded)
            m_compositor->leaveOwnLayersPlain();
        else if (event == Event::Lost)
            QTimer::singleShot(0, this, [this] { emit lost(m_compositor->name()); });
    });
    m_compositor->leaveOwnLayersPlain();
}

} // namespace cere::ui
