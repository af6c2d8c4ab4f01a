#include "broker/telemetry/shells.h"

#include "base/text.h"
#include "broker/telemetry/files.h"
#include "broker/telemetry/redaction.h"

#include <QFile>

namespace cere::telemetry {
namespace {

constexpr qsizetype commandLimit = 1000;
constexpr qsizetype outputLineLimit = 400;
constexpr qsizetype outputLines = 5;

/// Empty if the process has ended.
QByteArray startTimeOf(qint64 pid) {
    QFile file{u"/proc/%1/stat"_s.arg(pid)};
    const auto stat = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray{};
    const auto fields = stat.mid(stat.lastIndexOf(')') + 2).split(' ');
    return fields.first() == "Z" ? QByteArray{} : fields.value(19);
}

QStringList keptOutput(const QList<OutputLine>& lines) {
    QStringList kept;
    for (const auto& line : lines.last(std::min(lines.size(), outputLines)))
        kept.append(text::elided(redacted(line.value), outputLineLimit));
    return kept;
}

} // namespace

Shells::Shell& Shells::shellOf(const ShellEvent& event) {
    if (const auto known = m_shells.find(event.session.value); known != m_shells.end())
        return *known;
    if (m_shells.size() >= limit)
        m_shells.erase(std::ranges::min_element(m_shells, {}, &Shell::heard));
    return m_shells[event.session.value] = {.pid = event.pid.value, .started = startTimeOf(event.pid.value)};
}

bool Shells::take(const ShellEvent& event, const Config& config, Clock::time_point now) {
    auto& shell = shellOf(event);
    const auto seq = event.seq.value;
    if (shell.pid != event.pid.value || seq < shell.seq || (seq == shell.seq && !event.output))
        return false;
    const auto folder = canonical(QFile::encodeName(event.cwd.value));
    const auto root = rootOf(folder, config.roots);
    shell.heard = now;

    if (event.output) {
        const auto lines = config.output && !root.isEmpty() ? keptOutput(*event.output) : QStringList{};
        if (seq > shell.seq) {
            shell.outputSeq = seq;
            shell.output = lines;
        } else if (shell.command) {
            shell.command->output = lines;
        }
        return true;
    }

    shell.seq = seq;
    shell.folder = root.isEmpty() ? QByteArray{} : folder;
    shell.command.reset();
    const auto output = shell.outputSeq <= seq ? std::exchange(shell.output, {}) : QStringList{};
    if (event.status && !root.isEmpty()) {
        const auto typed = config.commands ? event.command.value_or(QString{}) : QString{};
        shell.command = {.id = ++m_commands,
                         .root = root,
                         .folder = folder,
                         .status = event.status->value,
                         .text = text::elided(redacted(typed).trimmed(), commandLimit),
                         .output = shell.outputSeq == seq ? output : QStringList{},
                         .at = now};
    }
    return true;
}

std::optional<Clock::time_point> Shells::expire(Clock::time_point now) {
    m_shells.removeIf([&](decltype(m_shells)::iterator shell) { return shell->heard + lifetime <= now; });
    std::optional<Clock::time_point> next;
    for (auto& shell : m_shells) {
        if (shell.command && shell.command->at + lifetime <= now)
            shell.command.reset();
        const auto due = (shell.command ? shell.command->at : shell.heard) + lifetime;
        next = std::min(next.value_or(due), due);
    }
    return next;
}

void Shells::checkProcesses(const QByteArrayList& roots) {
    m_shells.removeIf([&](decltype(m_shells)::iterator shell) {
        // Read first and checked after, so the folder cannot be that of a later process with the same id.
        auto folder = QFile::encodeName(QFile::symLinkTarget(u"/proc/%1/cwd"_s.arg(shell->pid)));
        folder.chop(folder.endsWith(" (deleted)") ? 10 : 0);
        if (!folder.isEmpty())
            shell->folder = rootOf(folder, roots).isEmpty() ? QByteArray{} : folder;
        return shell->started.isEmpty() || startTimeOf(shell->pid) != shell->started;
    });
}

void Shells::describe(Situation& situation, const QByteArrayList& roots) const {
    Clock::time_point latest;
    for (const auto& shell : m_shells) {
        if (shell.heard > latest && rootOf(shell.folder, roots) == situation.root) {
            latest = shell.heard;
            situation.shellFolder = shell.folder;
        }
    }
    situation.command = newestCommand(situation.root);
    if (situation.command && situation.shellFolder.isEmpty())
        situation.shellFolder = situation.command->folder;
}

std::optional<QByteArray> Shells::latestFolder() const {
    const auto latest = std::ranges::max_element(m_shells, {}, &Shell::heard);
    return latest == m_shells.end() ? std::nullopt : std::optional{latest->folder};
}

std::optional<Command> Shells::newestCommand(const QByteArray& root) const {
    std::optional<Command> newest;
    for (const auto& shell : m_shells) {
        if (shell.command && (root.isEmpty() || shell.command->root == root) &&
            (!newest || shell.command->id > newest->id))
            newest = shell.command;
    }
    return newest;
}

} // namespace cere::telemetry
