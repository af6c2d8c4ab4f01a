#pragma once

#include <QQuickPaintedItem>

namespace cere::ui {

/// One drawing from `assets/icons.svg`, in one colour.
class Icon : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString name MEMBER m_name NOTIFY changed)
    Q_PROPERTY(QColor color MEMBER m_color NOTIFY changed)
public:
    explicit Icon(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

signals:
    void changed();

private:
    QString m_name;
    QColor m_color; ///< Until one is set, the theme's muted text colour is used.
};

} // namespace cere::ui
