#pragma once

#include "ui/companion/blinks.h"
#include "ui/companion/mouth.h"

#include <QElapsedTimer>
#include <QQuickPaintedItem>
#include <QTimer>

namespace cere::ui {

/// Her face. While she is lively it blinks, looks towards the pointer, speaks, and winks at a click.
class Portrait : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    /// One of the rig's. Left empty, she shows what the `Demeanour` says.
    Q_PROPERTY(QString expression MEMBER m_expression NOTIFY expressionChanged)
public:
    explicit Portrait(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

signals:
    void expressionChanged();

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void updateLiveliness();
    void lookAt(QPointF direction);
    void followSpeech();
    void aim();
    void showNextFrame();
    void paintSpeechSign(QPainter& painter) const;

    QString m_expression;
    Pose m_goal;
    Pose m_pose; ///< Eases towards `m_goal`.
    Blinks m_blinks{QRandomGenerator::global()->generate()};
    QPointF m_gaze;
    double m_tilt = 0;
    Mouth m_mouth = Mouth::Silent;
    QTimer m_frames;
    QTimer m_wink;
    QElapsedTimer m_sinceFrame;
};

} // namespace cere::ui
