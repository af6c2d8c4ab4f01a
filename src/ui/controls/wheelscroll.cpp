#include "ui/controls/wheelscroll.h"

#include "ui/controls/theme.h"

namespace cere::ui {

QPoint pixelsOf(const QWheelEvent& event) {
    return event.pixelDelta().isNull() ? event.angleDelta() * 0.75 * Theme::instance().scale()
                                       : event.pixelDelta();
}

void WheelScroll::setTarget(QQuickItem* target) {
    if (m_target != nullptr)
        m_target->removeEventFilter(this);
    m_target = target;
    if (target != nullptr && target->inherits("QQuickFlickable"))
        target->installEventFilter(this);
    emit targetChanged();
}

bool WheelScroll::eventFilter(QObject* flickable, QEvent* event) {
    if (event->type() != QEvent::Wheel)
        return false;
    const auto get = [flickable](const char* name) { return flickable->property(name).toReal(); };
    const auto top = get("originY") - get("topMargin");
    const auto bottom = get("originY") + get("contentHeight") + get("bottomMargin") - get("height");
    const auto from = get("contentY");
    const auto to =
        std::clamp(from - pixelsOf(*static_cast<QWheelEvent*>(event)).y(), top, std::max(top, bottom));
    // At its end, the wheel goes on to whatever lies around it.
    event->setAccepted(std::abs(to - from) >= 0.5);
    if (event->isAccepted()) {
        flickable->setProperty("contentY", to);
        QMetaObject::invokeMethod(flickable, "movementEnded");
    }
    return true;
}

} // namespace cere::ui
