#pragma once

#include <QQuickPaintedItem>

namespace cere::ui {

/// An application's own icon, or else the first letter of its name.
class ApplicationIcon : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    /// A name in the icon theme, or a file's path.
    Q_PROPERTY(QString source MEMBER m_source NOTIFY changed)
    Q_PROPERTY(QString name MEMBER m_name NOTIFY changed)
public:
    explicit ApplicationIcon(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

signals:
    void changed();

private:
    QString m_source;
    QString m_name;
};

} // namespace cere::ui
