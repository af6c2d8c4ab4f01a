#pragma once

#include <QQuickItem>

namespace cere::ui {

/// How far a turn of the wheel, or a stroke on a touchpad, moves what is under the pointer.
QPoint pixelsOf(const QWheelEvent& event);

/// Makes the wheel move a Flickable up and down at once. Left to itself one glides for most of a second, and
/// takes a click in that time only as a wish to stop.
class WheelScroll : public QObject {
    Q_OBJECT
    QML_ELEMENT
    /// Anything but a Flickable is left alone.
    Q_PROPERTY(QQuickItem* target READ target WRITE setTarget NOTIFY targetChanged)
public:
    using QObject::QObject;

    QQuickItem* target() const { return m_target; }
    void setTarget(QQuickItem* target);

signals:
    void targetChanged();

protected:
    bool eventFilter(QObject* flickable, QEvent* event) override;

private:
    QPointer<QQuickItem> m_target;
};

} // namespace cere::ui
