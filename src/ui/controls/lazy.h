#pragma once

#include "ui/controls/mount.h"

#include <QQmlComponent>
#include <QQuickItem>

namespace cere::ui {

/// Makes `component` or `mount` while one is set, at this item's size. It stands in for `Loader`, which in
/// Qt 6.4 cannot make a component of a file with `pragma ComponentBehavior: Bound`.
class Lazy : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QQmlComponent* component MEMBER m_component NOTIFY componentChanged)
    Q_PROPERTY(cere::ui::Mount* mount MEMBER m_mount NOTIFY mountChanged)
    /// Passed on to a mounted item that has such a property.
    Q_PROPERTY(bool roomy MEMBER m_roomy NOTIFY roomyChanged)
    Q_PROPERTY(QQuickItem* item READ item NOTIFY itemChanged)
public:
    explicit Lazy(QQuickItem* parent = nullptr);

    QQuickItem* item() const { return m_item; }

signals:
    void componentChanged();
    void mountChanged();
    void roomyChanged();
    void itemChanged();

private:
    void componentComplete() override;
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void remake();
    void make(QQmlComponent& component, QQmlContext* context);
    void followImplicitSize();

    QQmlComponent* m_component = nullptr;
    Mount* m_mount = nullptr;
    bool m_roomy = false;
    QPointer<QQuickItem> m_item;
};

} // namespace cere::ui
