#pragma once

#include <QQuickPaintedItem>

namespace cere::ui {

/// Her face, with one of the rig's expressions.
class Portrait : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString expression MEMBER m_expression NOTIFY expressionChanged)
public:
    explicit Portrait(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

signals:
    void expressionChanged();

private:
    QString m_expression = QStringLiteral("neutral");
};

} // namespace cere::ui
