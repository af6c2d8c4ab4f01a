#pragma once

#include "base/result.h"

#include <QStringList>

#include <optional>

namespace cere::telemetry {

/// Ages come from the time of receipt on this clock, never from a sender.
using Clock = std::chrono::steady_clock;
inline constexpr auto lifetime = 30min;

struct Edit {
    QByteArray path;
    bool created = false;
    Clock::time_point at;
};

/// A finished command, already redacted.
struct Command {
    qint64 id = 0;
    QByteArray root;
    QByteArray folder;
    qint64 status = 0;
    QString text;
    QStringList output;
    Clock::time_point at;
};

/// What is known about one project.
struct Situation {
    QByteArray root;
    QString branch;
    QByteArray shellFolder;
    std::optional<Command> command;
    QList<Edit> edits; ///< Newest first.
};

} // namespace cere::telemetry
