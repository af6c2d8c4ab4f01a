#pragma once

#include "base/result.h"
#include "ui/companion/cue.h"
#include "ui/mood/mood.h"

#include <QJsonObject>

#include <array>
#include <map>

namespace cere::ui {

/// Factors on the small movements that never stop.
struct Life {
    static constexpr std::array channels{"presence", "sway", "head", "hands"};

    double pace = 1;
    std::array<double, channels.size()> sizes{1, 1, 1, 1};

    Life operator*(const Life& other) const;
};

/// In milliseconds.
struct Interval {
    int shortest = 0;
    int longest = 0;
};

struct IdleProfile {
    QStringList gestures;
    Interval pause;
    Interval blink{.shortest = 2500, .longest = 6000};
    Life life;
};

struct MoodManner {
    QString reaction;
    QStringList preferred;
    Life life;
};

/// Her clips, idle profiles and moods, checked and ready for any rig. `docs/motion.md` gives the format.
class Catalog {
public:
    struct Entry {
        QString name;
        QString label;
        Cue intent = Cue::Resting;
    };

    /// The user's own `motions.json` in the state folder, or else the built-in one.
    static const Catalog& inUse();
    /// The file at `path`. If that is missing or damaged, `fallback`; the damage is then its `problem()`.
    static Catalog load(const QString& path, Catalog fallback = {});
    static Result<Catalog> parse(const QByteArray& text);

    /// An empty catalog only lets her stand.
    Catalog() = default;

    QString problem() const { return m_problem; }
    const QList<Entry>& entries() const { return m_entries; }
    QStringList cmouthFor(Cue cue) const;
    int priority(Cue cue) const;
    IdleProfile profile(const QString& name) const { return m_profiles.value(name); }
    MoodManner manner(Mood mood) const;

    /// Undefined if there is no such clip.
    QJsonValue clip(const QString& name) const { return m_clips.value(name); }
    /// "poses", "life" or "gaze".
    QJsonValue section(QLatin1StringView name) const { return m_description.value(name); }

private:
    Result<void> readClips();
    Result<void> readProfiles();
    Result<void> readMoods();
    Result<QStringList> clipNames(const QJsonArray& names, const QString& place) const;

    QJsonObject m_description;
    QList<Entry> m_entries;
    QJsonObject m_clips;
    std::map<Cue, int> m_priorities;
    QHash<QString, IdleProfile> m_profiles;
    std::map<Mood, MoodManner> m_moods;
    QString m_problem;
};

} // namespace cere::ui
