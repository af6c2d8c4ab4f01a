#include "ui/companion/onscreen.h"

#include <QQuickWindow>

namespace cere::ui {

bool isOnScreen(const QQuickItem& item) {
    const auto* window = item.window();
    return item.isVisible() && window != nullptr && window->isVisible() &&
           window->visibility() != QWindow::Minimized;
}

void watchOnScreen(QQuickItem& item, const std::function<void()>& changed) {
    // Queued, since an item also leaves its window while it is being destroyed.
    const auto follow = [&item, changed] {
        if (item.window() != nullptr)
            QObject::connect(item.window(), &QWindow::visibilityChanged, &item, changed,
                             Qt::QueuedConnection);
        changed();
    };
    QObject::connect(&item, &QQuickItem::windowChanged, &item, follow, Qt::QueuedConnection);
    QObject::connect(&item, &QQuickItem::visibleChanged, &item, changed, Qt::QueuedConnection);
}

} // namespace cere::ui
