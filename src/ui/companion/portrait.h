#pragma once

#include "ui/companion/blinks.h"

#include <QQuickPaintedItem>
#include <QTimer>

namespace cere::ui {

/// Her face, with one of the rig's expressions.
class Portrait : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString expression MEMBER m_expression NOTIFY expressionChanged)
public:
    explicit Portrait(QQuickItem* parent = nullptr);

    /// Whether she blinks, and winks at a click. At first she does neither.
    void setLively(bool lively);
    void paint(QPainter* painter) override;

signals:
    void expressionChanged();

private:
    void mousePressEvent(QMouseEvent* event) override;
    void showNextFrame();

    QString m_expression = QStringLiteral("neutral");
    Blinks m_blinks{QRandomGenerator::global()->generate()};
    QTimer m_timer;
    bool m_winking = false;
};

} // namespace cere::ui
