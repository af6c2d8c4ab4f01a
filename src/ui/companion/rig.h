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

/// One of a part's numbers.
struct Channel {
    const char* name;
    double PartState::* number;
    double reach; ///< About how many units a part's far end moves when the number changes by 1.
};
inline constexpr std::array channels{
    Channel{"x", &PartState::x, 1}, Channel{"y", &PartState::y, 1}, Channel{"r", &PartState::rotation, 2.5},
    Channel{"sx", &PartState::scaleX, 200}, Channel{"sy", &PartState::scaleY, 400}};

/// The object in one of the built-in JSON files.
QJsonObject readDescription(const QString& path);

/// A puppet's joints, poses and expressions, as its `.rig.json` gives them.
class Rig {
public:
    struct Part {
        QString id;
        qsizetype parent = -1;
        QPointF pivot;
        QStringList variants; ///< The first is the default.
    };

    /// Hair or cloth that swings behind its parent. Each factor gives the degrees that it turns.
    struct Trailer {
        qsizetype part = 0;
        double pace = 0;
        double lag = 0;  ///< For each degree a second that its parent turns the other way.
        double wind = 0; ///< For each degree that a drag swings her.
        double lift = 0; ///< For each unit a second that she sinks.
    };

    explicit Rig(const QJsonObject& description);

    QString name() const;
    /// Colours by role.
    QJsonObject theme() const;
    /// In the order of their parts.
    const QList<Trailer>& trailers() const { return m_trailers; }
    const QList<Part>& parts() const { return m_parts; }
    /// The parts that have art, from back to front.
    const QList<qsizetype>& drawingOrder() const { return m_drawingOrder; }
    /// -1 if there is no such part.
    qsizetype indexOf(const QString& id) const { return m_indexes.value(id, -1); }

    const QJsonObject& description() const { return m_description; }
    QRectF view() const;
    QRectF portraitView() const;
    /// The height at which her soles rest.
    double floor() const;

    /// A named pose, with `expression` in place of its own if one is given.
    Pose pose(const QString& name, const QString& expression = {}) const;
    /// Head and shoulders alone.
    Pose portrait(const QString& expression) const;
    /// Each part's transform from the drawing's own coordinates.
    QList<QTransform> transforms(const Pose& pose) const;
    /// Sets the fields that `changes` gives, by part.
    void apply(const QJsonValue& changes, Pose& pose) const;
    /// The id of the drawing that a part has in `pose`, or its default one if it lacks that. Empty for none.
    QString element(qsizetype part, const Pose& pose) const;

private:
    Pose bindPose() const;

    QJsonObject m_description;
    QList<Part> m_parts;
    QList<qsizetype> m_drawingOrder;
    QList<Trailer> m_trailers;
    QHash<QString, qsizetype> m_indexes;
};

} // namespace cere::ui
