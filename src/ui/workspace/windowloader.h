#pragma once

#include "base/result.h"

#include <QQmlEngine>
#include <QQuickWindow>

namespace cere::ui {

/// Whether `window` exists, and is neither hidden nor minimised.
inline bool isShowing(const QWindow* window) {
    return window != nullptr && window->isVisible() && !window->windowStates().testFlag(Qt::WindowMinimized);
}

/// Makes this module's windows. The QML engine starts with the first of them.
class WindowLoader {
public:
    /// `name` is a QML type, such as "Panel". The window starts hidden.
    Result<std::unique_ptr<QQuickWindow>> load(const QString& name, const QVariantMap& properties);

private:
    std::unique_ptr<QQmlEngine> m_engine;
};

} // namespace cere::ui
