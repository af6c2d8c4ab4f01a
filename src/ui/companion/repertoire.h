#pragma once

#include "ui/companion/rig.h"

#include <boost/describe.hpp>

namespace cere::ui {

/// Something for her to act. Each has the clip of its name in `assets/motions.json`.
BOOST_DEFINE_ENUM_CLASS(Cue, Resting, Thinking, Replying, UsingTools, Waiting, Troubled, Hovered, Carried,
                        Clicked, Landed, Completed, Failed)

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
};

/// A pose that the joints make for. Times are in seconds.
struct Key {
    Pose pose;
    QList<Swing> swings;
    double duration = 0; ///< Infinite for a pose that is held.
    double pace = 0;     ///< Radians a second. Joints arrive after about `4 / pace`.

    Pose poseAt(double time) const;
};

struct Clip {
    int priority = 0;
    bool loops = false;
    QList<Key> keys;
};

/// Hair or cloth. Each factor gives the degrees that it turns.
struct Trailer {
    qsizetype part = 0;
    double pace = 0;
    double lag = 0;  ///< For each degree a second that its parent turns the other way.
    double wind = 0; ///< For each degree that a drag swings her.
    double lift = 0; ///< For each unit a second that she sinks.
};

/// The clips of `assets/motions.json`, fitted to a rig. Parts that the rig lacks are left out.
class Repertoire {
public:
    explicit Repertoire(const Rig& rig);

    const Clip& clip(Cue cue) const { return m_clips.at(cue); }
    const QList<Offset>& breath() const { return m_breath; }
    const QList<Trailer>& trailers() const { return m_trailers; }

private:
    std::map<Cue, Clip> m_clips;
    QList<Offset> m_breath;
    QList<Trailer> m_trailers;
};

} // namespace cere::ui
