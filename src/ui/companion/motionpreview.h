#pragma once

#include "ui/companion/figure.h"

#include <QQuickPaintedItem>

namespace cere::ui {

/// Her whole figure, playing any clip on request. It does so in quiet mode and reduced motion too.
class MotionPreview : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(int intensity MEMBER m_intensity)
    /// Options for a `Picker`.
    Q_PROPERTY(QVariantList clips READ clips CONSTANT)
    Q_PROPERTY(QString problem READ problem CONSTANT)
    /// The clip that was last asked for.
    Q_PROPERTY(QString chosen MEMBER m_chosen NOTIFY chosenChanged)
    Q_PROPERTY(QString chosenLabel READ chosenLabel NOTIFY chosenChanged)
public:
    explicit MotionPreview(QQuickItem* parent = nullptr);

    static QVariantList clips();
    static QString problem() { return Catalog::inUse().problem(); }
    QString chosenLabel() const;

    Q_INVOKABLE void play(const QString& clip);
    void paint(QPainter* painter) override;

signals:
    void chosenChanged();

private:
    void fitFigure();
    void stopUnlessWatched();

    Figure m_figure;
    int m_intensity = 100;
    QString m_chosen;
};

} // namespace cere::ui
