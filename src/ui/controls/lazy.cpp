#include "ui/controls/lazy.h"

namespace cere::ui {

Lazy::Lazy(QQuickItem* parent) : QQuickItem(parent) {
    setFlag(ItemIsFocusScope);
    connect(this, &Lazy::componentChanged, this, &Lazy::remake);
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
        old->deleteLater(); // One of its own handlers may be running.
    }
    if (!isComponentComplete() || m_component == nullptr)
        return;

    auto* item = qobject_cast<QQuickItem*>(m_component->beginCreate(m_component->creationContext()));
    Q_ASSERT(item);
    item->setParent(this);
    item->setParentItem(this);
    item->setWidth(width());
    m_component->completeCreate();

    m_item = item;
    // Whole pixels: the software renderer paints nothing behind an opaque item, even where its edge is
    // partial.
    const auto followHeight = [this, item] { setImplicitHeight(std::ceil(item->implicitHeight())); };
    connect(item, &QQuickItem::implicitHeightChanged, this, followHeight);
    followHeight();
    item->setSize(size());
}

} // namespace cere::ui
