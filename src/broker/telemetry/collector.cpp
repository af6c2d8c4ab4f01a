#include "broker/telemetry/collector.h"

#include "base/paths.h"
#include "broker/telemetry/files.h"
#include "broker/telemetry/report.h"

#include <csignal>

namespace cere::telemetry {

Collector::Collector() {
    connect(&m_listener, &Listener::lineRead, this, &Collector::take);
    connect(&m_listener, &Listener::lineLost, this, [this] { count(false); });
    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout(this, [this] { emit changed(status()); });
    m_due.setSingleShot(true);
    m_due.setTimerType(Qt::PreciseTimer);
    m_due.callOnTimeout(this, &Collector::announceSoon);
}

void Collector::configure(Config config) {
    m_config = std::move(config);
    if (!m_listener.isListening()) {
        const auto listening = m_listener.listen(paths::runtimeDirectory());
        m_listenerProblem = listening ? QString{} : listening.error().message;
    }
    m_watcher.reset();
    clear();
    m_clearedHeads.clear();
    if (!m_config.paused && !m_config.roots.isEmpty())
        connect(&m_watcher.emplace(m_config.roots, m_config.exclusions), &Watcher::changed, this,
                &Collector::announceSoon);
}

void Collector::clear() {
    m_listener.reset(json::serialise(QJsonObject{{u"commands"_s, m_config.commands && !m_config.paused},
                                                 {u"output"_s, m_config.output && !m_config.paused}}));
    m_shells.clear();
    if (m_watcher) {
        m_watcher->clear();
        for (const auto& root : std::as_const(m_config.roots))
            m_clearedHeads.insert(root, gitHead(root));
    }
    m_clearedAt = Clock::now();
    announceSoon();
}

void Collector::take(const QByteArray& line) {
    if (m_config.paused)
        return;
    // Terminals and paths may hold bytes that are not UTF-8, which the parser would refuse.
    const auto parsed = json::parse(QString::fromUtf8(line).toUtf8());
    const auto event = json::read<ShellEvent>(parsed.value_or(QJsonValue{}), {}, json::UnknownFields::Refuse);
    if (const auto lost = event ? event->lost : std::nullopt)
        m_dropped += lost->value;
    count(event && m_shells.take(*event, m_config, Clock::now()));
}

void Collector::count(bool received) {
    ++(received ? m_received : m_dropped);
    announceSoon();
}

void Collector::announceSoon() {
    if (!m_announcement.isActive())
        m_announcement.start(250ms);
}

void Collector::advance() {
    const auto now = Clock::now();
    const auto never = Clock::time_point::max();
    const auto edits = m_watcher ? m_watcher->edits().advance(now) : std::nullopt;
    const auto next = std::min(m_shells.expire(now).value_or(never), edits.value_or(never));
    if (next == never)
        m_due.stop();
    else
        m_due.start(std::chrono::ceil<std::chrono::milliseconds>(next - now));
    m_shells.checkProcesses(m_config.roots);
}

protocol::TelemetryStatus Collector::status() {
    advance();
    auto problems = m_watcher ? m_watcher->problems() : QStringList{};
    if (!m_listenerProblem.isEmpty())
        problems.prepend(m_listenerProblem);
    const auto failed = failedCommand({});
    return {.enabled = true,
            .paused = m_config.paused,
            .listening = m_listener.isListening(),
            .received = m_received,
            .dropped = m_dropped,
            .shells = m_shells.count(),
            .watches = m_watcher ? m_watcher->watches() : 0,
            .degraded = !problems.isEmpty(),
            .problems = problems,
            .failure = failed ? failed->id : 0};
}

QByteArray Collector::rootFor(const protocol::TelemetryScope& scope) {
    if (!m_watcher)
        return {};
    if (scope.folder)
        return rootOf(canonical(QFile::encodeName(*scope.folder)), m_config.roots);
    return std::ranges::max(m_config.roots, {}, [this, &edits = m_watcher->edits()](const QByteArray& root) {
        return std::max(m_shells.newestCommand(root).value_or(Command{}).at, edits.newest(root).value(0).at);
    });
}

QString Collector::report(const protocol::TelemetryScope& scope) {
    advance();
    Situation situation{.root = rootFor(scope)};
    if (!m_watcher || situation.root.isEmpty())
        return {};
    m_shells.describe(situation, m_config.roots);
    situation.edits = m_watcher->edits().newest(situation.root);
    situation.branch = gitHead(situation.root);
    const auto now = Clock::now();
    if (situation.shellFolder.isEmpty() && situation.edits.isEmpty() && now < m_clearedAt + 1min &&
        situation.branch == m_clearedHeads.value(situation.root))
        return {};
    return reportOf(situation, now);
}

QByteArray Collector::shellFolder(const protocol::TelemetryScope& scope) {
    advance();
    Situation situation{.root = rootFor(scope)};
    if (!situation.root.isEmpty())
        m_shells.describe(situation, m_config.roots);
    return situation.shellFolder;
}

std::optional<QByteArray> Collector::latestFolder() {
    advance();
    return m_shells.latestFolder();
}

std::optional<Command> Collector::failedCommand(const QByteArray& root) const {
    const auto command = m_shells.newestCommand(root);
    // Ctrl+C and Ctrl+Z are the user's own doing.
    const bool failed = command && command->status != 0 && command->status != 128 + SIGINT &&
                        command->status != 128 + SIGTSTP;
    return failed ? command : std::nullopt;
}

std::optional<protocol::ShellFailure> Collector::failure(const protocol::TelemetryScope& scope) {
    advance();
    const auto root = scope.folder ? rootFor(scope) : QByteArray{};
    const auto command = scope.folder && root.isEmpty() ? std::nullopt : failedCommand(root);
    return command ? std::optional{failureOf(*command)} : std::nullopt;
}

} // namespace cere::telemetry
