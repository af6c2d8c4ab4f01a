#include "ui/workspace/controlfinder.h"

#include <QAccessible>
#include <QGuiApplication>
#include <QQuickItem>
#include <QQuickWindow>

namespace cere::ui {
namespace {

QString spokenLabel(QQuickItem& item) {
    auto* accessible = QAccessible::queryAccessibleInterface(&item);
    const auto label = accessible == nullptr ? QString{} : accessible->text(QAccessible::Name);
    // Buttons pass their text on only while a screen reader runs.
    return label.isEmpty() && item.inherits("QQuickAbstractButton") ? item.property("text").toString()
                                                                    : label;
}

void collectControls(QQuickItem& item, QRectF clip, QList<protocol::Control>& found) {
    if (!item.isVisible() || item.opacity() == 0)
        return;
    const auto seen = item.mapRectToScene({{}, item.size()}) & clip;
    const auto area = seen.toRect().translated(item.window()->mapToGlobal(QPoint{}));
    const protocol::Control control{
        .window = item.window()->title(),
        .name = item.objectName(),
        .label = spokenLabel(item),
        .area = {.x = area.x(), .y = area.y(), .width = area.width(), .height = area.height()},
        .enabled = item.isEnabled(),
        .focused = item.hasActiveFocus(),
        .takesFocus = item.activeFocusOnTab()};
    if (!seen.isEmpty() && (!control.name.isEmpty() || !control.label.isEmpty() || control.takesFocus))
        found.append(control);
    for (auto* child : item.childItems())
        collectControls(*child, item.clip() ? seen : clip, found);
}

} // namespace

QList<protocol::Control> visibleControls() {
    QList<protocol::Control> found;
    for (auto* window : QGuiApplication::topLevelWindows()) {
        if (auto* quick = qobject_cast<QQuickWindow*>(window); quick != nullptr && quick->isExposed())
            collectControls(*quick->contentItem(), QRectF{{}, quick->size()}, found);
    }
    return found;
}

} // namespace cere::ui
