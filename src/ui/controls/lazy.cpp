#include "ui/controls/lazy.h"

#include "base/result.h"

namespace cere::ui {

Lazy::Lazy(QQuickItem* parent) : QQuickItem(parent) {
    setFlag(ItemIsFocusScope);
    connect(this, &Lazy::componentChanged, this, &Lazy::remake);
    connect(this, &Lazy::mountChanged, this, [this] {
        if (m_component == nullptr) // Which goes before it.
            remake();
    });
    // While this is hidden, nobody can tell whether its item has hidden itself too.
    connect(this, &Lazy::visibleChanged, this, [this] {
        if (isVisible())
            followImplicitSize();
    });
}

void Lazy::componentComplete() {
    QQuickItem::componentComplete();
    remake();
}

void Lazy::geometryChange(const QRectF& now, const QRectF& before) {
    QQuickItem::geometryChange(now, before);
    if (m_item)
        m_item->setSize(size());
}

void Lazy::remake() {
    if (QQuickItem* old = std::exchange(m_item, nullptr)) {
        old->disconnect(this);
        old->setVisible(false);
        old->setFocus(false); // Or the next one could not take it.
        old->deleteLater();   // One of its own handlers may be running.
    }
    if (isComponentComplete() && m_component != nullptr) {
        make(*m_component, m_component->creationContext());
    } else if (isComponentComplete() && m_mount != nullptr) {
        auto* engine = qmlEngine(this);
        QQmlComponent component{engine, QUrl{u"qrc:/qt/qml/%1.qml"_s.arg(m_mount->part().component)}};
        make(component, engine->rootContext());
    }
    followImplicitSize();
    if (m_item)
        m_item->setSize(size());
    emit itemChanged();
}

void Lazy::make(QQmlComponent& component, QQmlContext* context) {
    auto* item = qobject_cast<QQuickItem*>(component.beginCreate(context));
    if (item == nullptr) {
        qWarning().noquote() << component.errorString().trimmed();
        return;
    }
    if (&component != m_component) {
        QVariantMap properties;
        if (const auto& view = m_mount->part().view)
            properties.insert(u"view"_s, QVariant::fromValue(view(item)));
        if (item->metaObject()->indexOfProperty("roomy") >= 0)
            properties.insert(u"roomy"_s, m_roomy);
        component.setInitialProperties(item, properties);
    }
    item->setParent(this);
    item->setParentItem(this);
    item->setWidth(width());
    component.completeCreate();
    if (component.isError())
        qWarning().noquote() << component.errorString().trimmed();

    m_item = item;
    connect(item, &QQuickItem::implicitHeightChanged, this, &Lazy::followImplicitSize);
    if (&component != m_component) {
        connect(item, &QQuickItem::implicitWidthChanged, this, &Lazy::followImplicitSize);
        connect(item, &QQuickItem::visibleChanged, this, &Lazy::followImplicitSize);
    }
}

/// Whole pixels: the software renderer paints nothing behind an opaque item, even where its edge is partial.
void Lazy::followImplicitSize() {
    // A mounted item that hides itself takes no room.
    const bool absent = m_item == nullptr || (m_mount != nullptr && isVisible() && !m_item->isVisible());
    setImplicitSize(absent || m_mount == nullptr ? 0 : std::ceil(m_item->implicitWidth()),
                    absent ? 0 : std::ceil(m_item->implicitHeight()));
}

} // namespace cere::ui
