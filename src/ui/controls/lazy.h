#pragma once

#include <QQmlComponent>
#include <QQuickItem>

namespace cere::ui {

/// Makes `component` while one is set, at this item's size. It stands in for `Loader`, which in Qt 6.4 cannot
/// make a component of a file with `pragma ComponentBehavior: Bound`.
class Lazy : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QQmlComponent* component MEMBER m_component NOTIFY componentChanged)
public:
    explicit Lazy(QQuickItem* parent = nullptr);

signals:
    void componentChanged();

private:
    void componentComplete() override;
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void remake();

    QQmlComponent* m_component = nullptr;
    QPointer<QQuickItem> m_item;
};

} // namespace cere::ui
