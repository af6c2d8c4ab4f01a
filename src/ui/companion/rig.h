#pragma once

#include <QJsonObject>
#include <QRectF>
#include <QTransform>

namespace cere::ui {

struct PartState {
    double x = 0;
    double y = 0;
    double rotation = 0; ///< Degrees clockwise. Never normalised: some joints pass 180° on purpose.
    double scaleX = 1;
    double scaleY = 1;
    QString variant;
};

/// The state of each of a rig's parts, in the rig's order.
using Pose = QList<PartState>;

/// Part of the way from one pose to another. Variants switch half-way.
Pose blend(const Pose& from, const Pose& to, double progress);

/// A puppet's joints, poses and expressions, as its `.rig.json` gives them.
class Rig {
public:
    struct Part {
        QString id;
        qsizetype parent = -1;
        QPointF pivot;
        QString defaultVariant;
    };

    explicit Rig(const QJsonObject& description);

    const QList<Part>& parts() const { return m_parts; }
    /// The parts that have art, from back to front.
    const QList<qsizetype>& drawingOrder() const { return m_drawingOrder; }
    /// -1 if there is no such part.
    qsizetype indexOf(const QString& id) const { return m_indexes.value(id, -1); }

    QRectF view() const;
    QRectF portraitView() const;

    /// A named pose, with `expression` in place of its own if one is given.
    Pose pose(const QString& name, const QString& expression = {}) const;
    /// Head and shoulders alone.
    Pose portrait(const QString& expression) const;
    /// Each part's transform from the drawing's own coordinates.
    QList<QTransform> transforms(const Pose& pose) const;

private:
    Pose bindPose() const;
    void apply(const QJsonValue& changes, Pose& pose) const;

    QJsonObject m_description;
    QList<Part> m_parts;
    QList<qsizetype> m_drawingOrder;
    QHash<QString, qsizetype> m_indexes;
};

} // namespace cere::ui
