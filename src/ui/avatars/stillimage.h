#pragma once

#include <QImage>
#include <QPainter>
#include <QQuickPaintedItem>

namespace cere::ui {

/// Shows an image that is already in memory.
class StillImage : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariant image MEMBER m_image NOTIFY imageChanged)
public:
    explicit StillImage(QQuickItem* parent = nullptr) : QQuickPaintedItem(parent) {
        connect(this, &StillImage::imageChanged, this, [this] { update(); });
    }

    void paint(QPainter* painter) override {
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->drawImage(boundingRect(), m_image.value<QImage>());
    }

signals:
    void imageChanged();

private:
    QVariant m_image;
};

} // namespace cere::ui
