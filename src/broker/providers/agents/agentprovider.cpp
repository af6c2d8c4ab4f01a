#include "broker/providers/agents/agentprovider.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/providers/agents/discovery.h"
#include "broker/providers/agents/turnwatcher.h"
#include "broker/providers/agents/workfolder.h"
#include "broker/providers/persona.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"

#include <QRegularExpression>

namespace cere {

using protocol::ProviderStatus;
using protocol::Readiness;

AgentProvider::AgentProvider(AgentSpec spec, const Settings& settings)
    : m_spec(std::move(spec)),
      m_settings(settings),
      m_history(m_spec.makeHistory ? m_spec.makeHistory(*this) : nullptr) {}

Provider::Identity AgentProvider::identity() const {
    return {.id = m_spec.id, .name = m_spec.name, .kind = protocol::ProviderKind::Agent};
}

Task<AgentProvider::Errand> AgentProvider::beginErrand(std::chrono::seconds limit) {
    // An empty folder, so that the agent finds no configuration to load and no files to index.
    const QString nowhere = paths::runtimeDirectory() + "/empty"_L1;
    const auto found =
        co_await findProgram(paths::makePrivateDirectory(nowhere) ? nowhere : QDir::rootPath());
    if (found.status.readiness != Readiness::Ready)
        co_return {.program = found.status};
    const auto key = u"errand "_s + text::newId();
    const auto running = addSession(key, found);
    running.idleTimer->start(limit);
    co_return {.program = found.status, .launch = found.launch, .session = running.session, .key = key};
}

Task<ProviderStatus> AgentProvider::check() {
    const auto errand = co_await beginErrand(15s);
    if (!errand.session)
        co_return errand.program;
    auto status = co_await errand.session->inspect(errand.launch);
    release(errand.key);
    status.location = errand.program.location;
    status.version = status.version.isEmpty() ? errand.program.version : status.version;
    co_return status;
}

Task<TurnEnd> AgentProvider::run(TurnRequest request, TurnSink* sink, std::stop_token stop) {
    request.conversation.project = workFolder(request.conversation, request.memo);
    if (m_watcher != nullptr)
        co_await untilStopped(stop, m_watcher->beforeTurn(request.conversation));
    if (stop.stop_requested())
        co_return {.state = protocol::State::Stopped};
    const auto end = co_await runInFolder(request, sink, stop);
    if (m_watcher != nullptr && !stop.stop_requested())
        co_await untilStopped(stop, m_watcher->afterTurn(request.conversation.id));
    co_return end;
}

Task<Result<void>> AgentProvider::steer(QString conversation, QString text, bool literal) {
    const auto session = m_running.value(conversation).session;
    co_return session && session->isUsable() ? co_await session->steer(text, literal)
                                             : fail(AgentSession::cannotSteer());
}

Task<QList<protocol::Completion>> AgentProvider::commands(QString conversation) {
    if (const auto session = m_running.value(conversation).session; session && session->isUsable())
        co_return co_await session->commands();
    if (m_userCommandsFresh.hasExpired()) {
        m_userCommandsFresh.setRemainingTime(5min);
        resolveWith(m_userCommands = {}, listUserCommands());
    }
    const auto listed = m_userCommands;
    co_return co_await listed;
}

Task<QList<protocol::Completion>> AgentProvider::listUserCommands() {
    const auto errand = co_await beginErrand(15s);
    if (!errand.session)
        co_return {};
    co_await errand.session->inspect(errand.launch);
    const auto listed = co_await errand.session->commands();
    release(errand.key);
    co_return listed;
}

Task<TurnEnd> AgentProvider::runInFolder(TurnRequest request, TurnSink* sink, std::stop_token stop) {
    const auto conversation = request.conversation;
    if (!QFileInfo{conversation.project}.isDir()) {
        co_return TurnEnd::failed(
            u"The project folder %1 is gone. Put it back, or start a new conversation."_s.arg(
                conversation.project));
    }

    AgentTurn wanted{.request = std::move(request), .instructions = personaInstructions(m_settings)};
    auto running = m_running.value(conversation.id);
    const bool reused = running.session && running.session->isUsable() &&
                        running.launchOptions == running.session->launchOptions(wanted);
    if (reused)
        running.idleTimer->stop();
    const auto turn = co_await prepareAgentTurn(std::move(wanted), sink, !reused);

    Found found;
    if (turn && !reused) {
        found = (co_await untilStopped(stop, prepareLaunch(conversation))).value_or(Found{});
        if (found.status.readiness != Readiness::Ready || stop.stop_requested())
            co_return TurnEnd::failed(found.status.problem);
        auto& added = addSession(conversation.id, found);
        added.launchOptions = added.session->launchOptions(*turn);
        running = added;
    }

    const auto end = turn ? co_await running.session->runTurn(found.launch, *turn, sink, stop)
                          : TurnEnd::failed(turn.error().message);
    if (!running.session || !running.session->isUsable())
        release(conversation.id);
    else if (!conversation.temporary) // Its history is in that process alone.
        running.idleTimer->start(std::chrono::seconds{m_settings.get(settings::agentIdleSeconds)});
    co_return end;
}

Task<AgentProvider::Found> AgentProvider::prepareLaunch(protocol::Conversation conversation) {
    co_await release(conversation.id);
    co_return co_await findProgram(conversation.project);
}

Task<bool> AgentProvider::release(QString conversation) {
    if (const auto running = m_running.take(conversation); running.session) {
        running.idleTimer->stop();
        endSession(conversation, running.session);
    }
    if (!m_ending.contains(conversation))
        co_return true;
    const auto ending = m_ending[conversation];
    co_return co_await ending;
}

Task<bool> AgentProvider::releaseAll() {
    std::vector<Task<bool>> releases;
    for (const auto& key : m_running.keys() + m_ending.keys())
        releases.push_back(release(key));
    co_await allSucceed(std::move(releases));
    co_return m_allEndsConfirmed;
}

Task<> AgentProvider::endSession(QString key, std::shared_ptr<AgentSession> session) {
    const Promise<bool> ended;
    m_ending.insert(key, ended);
    const bool confirmed = co_await session->end();
    m_allEndsConfirmed = m_allEndsConfirmed && confirmed;
    m_ending.remove(key);
    ended.resolve(confirmed);
}

AgentProvider::Running& AgentProvider::addSession(const QString& key, const Found& found) {
    // A session often ends inside one of its own signals.
    const std::shared_ptr<AgentSession> session{
        m_spec.makeSession(m_spec, m_settings, QVersionNumber::fromString(found.status.version)).release(),
        [](AgentSession* ended) { ended->deleteLater(); }};
    auto* idleTimer = new QTimer{session.get()};
    idleTimer->setSingleShot(true);
    const auto close = [this, key, closing = session.get()] {
        if (m_running.value(key).session.get() == closing)
            release(key);
    };
    idleTimer->callOnTimeout(close);
    QObject::connect(session.get(), &AgentSession::quotaReported, session.get(),
                     [this](const protocol::Quota& quota) { m_quotas.insert(quota.window, quota); });
    QObject::connect(session.get(), &AgentSession::exited, session.get(), close, Qt::QueuedConnection);
    return m_running[key] = {.session = session, .idleTimer = idleTimer};
}

Task<AgentProvider::Found> AgentProvider::findProgram(QString directory) {
    auto launch = locateAgent(m_spec, m_settings);
    if (!launch)
        co_return {.status = {.readiness = Readiness::Missing, .problem = launch.error().message}};
    launch->directory = directory;
    launch->environment.insert(u"PWD"_s, directory);
    Found found{.status = {.readiness = Readiness::Ready, .location = launch->program}, .launch = *launch};
    if (m_spec.commandLine)
        co_return found;

    auto& status = found.status;
    const auto version = co_await versionOf(*launch);
    status.version = version ? version->toString() : QString{};
    if (!version) {
        status.readiness = Readiness::Broken;
        status.problem = version.error().message;
    } else if (*version < m_spec.minimumVersion) {
        status.readiness = Readiness::Outdated;
        status.problem = u"%1 %2 is too old: Cere needs %3 or newer. Update it %4."_s.arg(
            m_spec.name, status.version, m_spec.minimumVersion.toString(), m_spec.installAdvice);
    }
    co_return found;
}

Task<Result<QVersionNumber>> AgentProvider::versionOf(Launch launch) {
    const auto program = launch.program;
    const auto modified = QFileInfo{program}.lastModified();
    // An old version is asked again, since an update may leave a launcher script as it was.
    if (m_version.program == program && m_version.modified == modified &&
        m_version.number >= m_spec.minimumVersion)
        co_return m_version.number;

    launch.directory = QDir::rootPath();
    launch.arguments = {u"--version"_s};
    const auto output = co_await runProcess(kept(launch), 10s);
    static const QRegularExpression pattern{uR"((\d+\.\d+\.\d+))"_s};
    // The last line, because a version manager may print its own version first.
    const auto match = pattern.match(output ? output->out.trimmed().section(u'\n', -1) : QString{});
    if (!output || output->exitCode != 0 || !match.hasMatch()) {
        const auto said =
            output ? text::elided((output->errors + output->out).simplified(), 300) : u"it did not finish"_s;
        co_return fail(ErrorCode::Unavailable,
                       u"%1 does not run: `%2 --version` gave no version (%3). Reinstall it %4."_s.arg(
                           m_spec.name, program, said, m_spec.installAdvice));
    }
    m_version = {
        .program = program, .modified = modified, .number = QVersionNumber::fromString(match.captured(1))};
    co_return m_version.number;
}

} // namespace cere
