#pragma once

#include <QQuickItem>

namespace cere::ui {

/// Whether `item` is visible, in a window that is neither hidden nor minimised.
bool isOnScreen(const QQuickItem& item);
/// Calls `changed` whenever that may have changed.
void watchOnScreen(QQuickItem& item, const std::function<void()>& changed);

} // namespace cere::ui
