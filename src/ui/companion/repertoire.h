#pragma once

#include "ui/companion/catalog.h"
#include "ui/companion/rig.h"

namespace cere::ui {

/// How far one number of one part moves.
struct Offset {
    qsizetype part = 0;
    double PartState::* number = nullptr;
    double amount = 0;
};

void displace(Pose& pose, const QList<Offset>& offsets, double factor);

/// A movement to and fro.
struct Swing {
    QList<Offset> offsets;
    double hertz = 0;
    double phase = 0; ///< In turns.

    void apply(Pose& pose, double time, double size) const;
};

/// A pose that the joints make for. Times are in seconds.
struct Key {
    Pose pose;
    QList<Offset> offsets;
    QList<Swing> swings;
    QPointF gaze;
    double duration = 0; ///< Infinite for a pose that is held.
    double pace = 0;     ///< Radians a second. Joints arrive after about `4 / pace`.
    bool planted = true;
};

struct Clip {
    QList<Key> keys;
    double variation = 0; ///< How much quicker or slower it may be played.
};

/// A catalog fitted to a rig, each clip when it is first needed. Parts that the rig lacks are left out.
class Repertoire {
public:
    Repertoire(const Catalog& catalog, const Rig& rig);

    const Catalog& catalog() const { return m_catalog; }
    /// For a name that the catalog lacks, she stands at rest.
    const Clip& clip(const QString& name);
    /// In the order of `Life::channels`.
    const QList<Swing>& life() const { return m_life; }

    /// Where `key` wants her joints, `time` after it began. `intensity` scales all but its base pose.
    Pose goal(const Key& key, double time, double intensity) const;
    /// Each axis of `direction` runs from -1 to 1. Her irises stay within her eyes.
    void turnGaze(Pose& pose, QPointF direction) const;

private:
    Key keyOf(const QJsonValue& described) const;

    const Catalog& m_catalog;
    const Rig& m_rig;
    std::map<QString, Clip> m_clips;
    QList<Swing> m_life;
    QList<Offset> m_gazeAcross;
    QList<Offset> m_gazeDown;
    std::array<qsizetype, 2> m_irises;
};

} // namespace cere::ui
