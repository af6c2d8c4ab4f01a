#include "broker/providers/agents/agentprovider.h"

#include "base/text.h"
#include "broker/providers/agents/discovery.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"

#include <QRegularExpression>

namespace cere {

using protocol::ProviderStatus;
using protocol::Readiness;

Provider::Identity AgentProvider::identity() const {
    return {.id = m_spec.id, .name = m_spec.name, .kind = protocol::ProviderKind::Agent};
}

Task<ProviderStatus> AgentProvider::check() {
    const auto found = co_await findProgram();
    if (found.readiness != Readiness::Ready)
        co_return found;

    const auto key = u"check "_s + text::newId();
    const auto running = addSession(key);
    running.idleTimer->start(15s);
    auto status = co_await running.session->inspect(launchOf(found.location, QDir::rootPath()));
    release(key);
    status.location = found.location;
    status.version = found.version;
    co_return status;
}

Task<TurnEnd> AgentProvider::run(TurnRequest request, TurnSink* sink, std::stop_token stop) {
    const auto& conversation = request.conversation;
    if (!QFileInfo{conversation.project}.isDir()) {
        co_return TurnEnd::failed(
            u"The project folder %1 is gone. Put it back, or start a new conversation."_s.arg(
                conversation.project));
    }

    auto running = m_running.value(conversation.id);
    Launch launch;
    if (running.session && running.session->isUsable() &&
        running.launchOptions == running.session->launchOptions(conversation)) {
        running.idleTimer->stop();
    } else {
        const auto prepare = [](AgentProvider* self, QString id) -> Task<ProviderStatus> {
            co_await self->release(id);
            co_return co_await self->findProgram();
        };
        const auto found = co_await untilStopped(stop, prepare(this, conversation.id));
        if (!found || stop.stop_requested())
            co_return TurnEnd{.state = protocol::State::Stopped};
        if (found->readiness != Readiness::Ready)
            co_return TurnEnd::failed(found->problem);
        launch = launchOf(found->location, conversation.project);
        auto& added = addSession(conversation.id);
        added.launchOptions = added.session->launchOptions(conversation);
        running = added;
    }

    const auto end = co_await running.session->runTurn(launch, request, sink, stop);
    if (running.session->isUsable())
        running.idleTimer->start(std::chrono::seconds{m_settings.get(settings::agentIdleSeconds)});
    else
        release(conversation.id);
    co_return end;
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

AgentProvider::Running& AgentProvider::addSession(const QString& key) {
    // A session often ends inside one of its own signals.
    const std::shared_ptr<AgentSession> session{m_spec.makeSession(m_spec, m_settings).release(),
                                                [](AgentSession* ended) { ended->deleteLater(); }};
    auto* idleTimer = new QTimer{session.get()};
    idleTimer->setSingleShot(true);
    const auto close = [this, key, closing = session.get()] {
        if (m_running.value(key).session.get() == closing)
            release(key);
    };
    idleTimer->callOnTimeout(close);
    QObject::connect(session.get(), &AgentSession::exited, session.get(), close, Qt::QueuedConnection);
    return m_running[key] = {.session = session, .idleTimer = idleTimer};
}

Launch AgentProvider::launchOf(const QString& program, const QString& directory) const {
    auto environment = agentEnvironment(program, m_settings);
    environment.insert(u"PWD"_s, directory);
    return {.program = program, .directory = directory, .environment = environment};
}

Task<ProviderStatus> AgentProvider::findProgram() {
    const auto program = locateAgent(m_spec, m_settings);
    if (!program)
        co_return ProviderStatus{.readiness = Readiness::Missing, .problem = program.error().message};
    const auto version = co_await versionOf(*program);
    if (!version)
        co_return ProviderStatus{
            .readiness = Readiness::Broken, .problem = version.error().message, .location = *program};

    ProviderStatus status{
        .readiness = Readiness::Ready, .location = *program, .version = version->toString()};
    if (*version < m_spec.minimumVersion) {
        status.readiness = Readiness::Outdated;
        status.problem = u"%1 %2 is too old: Cere needs %3 or newer. Update it with `%4`."_s.arg(
            m_spec.name, status.version, m_spec.minimumVersion.toString(), m_spec.installCommand);
    }
    co_return status;
}

Task<Result<QVersionNumber>> AgentProvider::versionOf(QString program) {
    const auto modified = QFileInfo{program}.lastModified();
    // An old version is asked again, since an update may leave a launcher script as it was.
    if (m_version.program == program && m_version.modified == modified &&
        m_version.number >= m_spec.minimumVersion)
        co_return m_version.number;

    auto launch = launchOf(program, QDir::rootPath());
    launch.arguments = {u"--version"_s};
    const auto output = co_await runProcess(kept(launch), 10s);
    static const QRegularExpression pattern{uR"((\d+\.\d+\.\d+))"_s};
    // The last line, because a version manager may print its own version first.
    const auto match = pattern.match(output ? output->out.trimmed().section(u'\n', -1) : QString{});
    if (!output || output->exitCode != 0 || !match.hasMatch()) {
        const auto said =
            output ? text::elided((output->errors + output->out).simplified(), 300) : u"it did not finish"_s;
        co_return fail(ErrorCode::Unavailable,
                       u"%1 does not run: `%2 --version` gave no version (%3). Reinstall it with `%4`."_s.arg(
                           m_spec.name, program, said, m_spec.installCommand));
    }
    m_version = {
        .program = program, .modified = modified, .number = QVersionNumber::fromString(match.captured(1))};
    co_return m_version.number;
}

} // namespace cere
