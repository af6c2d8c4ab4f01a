#pragma once

#include "base/json.h"
#include "broker/telemetry/observations.h"

#include <QHash>

namespace cere::telemetry {

using OutputLine = json::Text<0, 16384>;

/// One line on the socket: a prompt, or with `output`, what a command wrote to standard error.
struct ShellEvent {
    json::Text<1, 64> session;
    json::Int<1, (qint64{1} << 53)> seq;
    json::Int<1, (1 << 22)> pid;
    json::Text<1, 4096> cwd;
    std::optional<json::Int<0, 255>> status; ///< Absent if no command has run.
    std::optional<QString> command;
    std::optional<QList<OutputLine>> output;
    std::optional<json::Int<1, 1'000'000'000>> lost; ///< Earlier events that its relay gave up.
};
BOOST_DESCRIBE_STRUCT(ShellEvent, (), (session, seq, pid, cwd, status, command, output, lost))

struct Config {
    bool paused = false;
    bool commands = false;
    bool output = false;
    QByteArrayList roots;
    QStringList exclusions;
};

/// Where each shell is, and what it ran last. Every event comes in through `take()`, which applies the
/// capture settings and redaction.
class Shells {
public:
    static constexpr qsizetype limit = 256;

    /// Gives false for an event that came out of order.
    bool take(const ShellEvent& event, const Config& config, Clock::time_point now);
    void clear() { m_shells.clear(); }
    /// Forgets silent shells, and gives the time when the next will be.
    std::optional<Clock::time_point> expire(Clock::time_point now);
    /// Forgets shells whose process is gone, and sees where the others are now.
    void checkProcesses(const QByteArrayList& roots);

    qsizetype count() const { return m_shells.size(); }
    /// Fills in what the most recently active shells in the situation's project give.
    void describe(Situation& situation, const QByteArrayList& roots) const;
    std::optional<QByteArray> latestFolder() const;
    /// The newest command in `root`, or in any project if that is empty.
    std::optional<Command> newestCommand(const QByteArray& root) const;

private:
    struct Shell {
        qint64 pid = 0;
        QByteArray started; ///< Tells the process from a later one with its id.
        qint64 seq = 0;
        QByteArray folder;
        Clock::time_point heard;
        std::optional<Command> command;
        qint64 outputSeq = 0; ///< Output usually comes before the prompt that reports its command.
        QStringList output;
    };

    Shell& shellOf(const ShellEvent& event);

    QHash<QString, Shell> m_shells;
    qint64 m_commands = 0;
};

} // namespace cere::telemetry
