#include "broker/maintenance/health.h"

#include "base/paths.h"
#include "broker/maintenance/blocking.h"
#include "protocol/broker.h"
#include "protocol/desk.h"
#include "protocol/memory.h"
#include "protocol/rpc/client.h"
#include "protocol/voice.h"

#include <QStorageInfo>

namespace cere::maintenance {

enum class Level { Problem, Unknown, Unavailable, Fine };
BOOST_DESCRIBE_ENUM(Level, Problem, Unknown, Unavailable, Fine)

enum class Area { Storage, Stop, Provider, SignIn, Protocol, Network, Memory, Speech, Program };
BOOST_DESCRIBE_ENUM(Area, Storage, Stop, Provider, SignIn, Protocol, Network, Memory, Speech, Program)

struct Finding {
    Level level = Level::Fine;
    Area area = Area::Provider;
    QString id; ///< One of Cere's own words, and never the user's, so it may go into diagnostics.
    QString subject;
    QString text;    ///< The cause and the way out.
    QString setting; ///< Where in Settings it is put right, if anywhere.
};
BOOST_DESCRIBE_STRUCT(Finding, (), (level, area, id, subject, text, setting))

namespace {

using protocol::ProviderInfo;
using protocol::Readiness;
using Answer = Promise<Result<QJsonValue>>;

/// A server that is down may swallow the request, and the whole check has a second.
constexpr auto serverLimit = 700ms;
constexpr qint64 lowDisk = qint64{100} * 1024 * 1024;

template <class Params, class Reply>
Answer begin(rpc::Client& broker, rpc::Method<Params, Reply> method, const QJsonObject& params = {},
             std::chrono::milliseconds limit = rpc::patience) {
    return broker.callByName(QLatin1StringView{method.name}, params, limit);
}

template <class T>
Result<T> finish(const Answer& answer) {
    const auto reply = blockOn(answer);
    return reply ? json::read<T>(*reply, u"result"_s) : fail(reply.error());
}

std::pair<Level, Area> classify(const ProviderInfo& provider) {
    const bool hasNoKey = provider.status.key == protocol::KeySource::Missing;
    switch (provider.status.readiness) {
    case Readiness::Ready:
        return {Level::Fine, Area::Provider};
    case Readiness::Missing:
    case Readiness::NotSetUp:
        return {Level::Unavailable, Area::Provider};
    case Readiness::SignedOut:
        return {hasNoKey ? Level::Unavailable : Level::Problem, Area::SignIn};
    case Readiness::Unreachable:
        return {Level::Problem, Area::Network};
    case Readiness::Outdated:
    case Readiness::Broken:
        return {Level::Problem, Area::Protocol};
    case Readiness::NoModels:
        return {Level::Problem, Area::Provider};
    case Readiness::Unchecked:
        break;
    }
    return {Level::Unknown, Area::Network};
}

Finding findingOf(ProviderInfo provider, const Answer& check) {
    static const QStringList builtIn{"codex",  "claude",    "antigravity", "ollama",
                                     "openai", "anthropic", "google",      "compatible"};
    provider.status = {.problem =
                           u"It has not answered yet. `cere providers %1` waits longer."_s.arg(provider.id)};
    provider = finish<QList<ProviderInfo>>(check).value_or(QList<ProviderInfo>{}).value(0, provider);
    const auto [level, area] = classify(provider);
    return {.level = level,
            .area = area,
            .id = builtIn.contains(provider.id) ? provider.id : u"acp"_s,
            .subject = provider.name,
            .text = level == Level::Fine ? u"Ready."_s : provider.status.problem,
            .setting = u"Connections"_s};
}

QList<Finding> memoryFindings(const Answer& answer) {
    const auto status = finish<protocol::MemoryStatus>(answer);
    Finding finding{
        .area = Area::Memory, .id = u"memory"_s, .subject = u"Memory"_s, .setting = u"Knowledge"_s};
    if (!status) {
        const bool isSlow = status.error().code == ErrorCode::Timeout;
        finding.level = isSlow ? Level::Unknown : Level::Problem;
        finding.text = isSlow ? u"It is busy. `cere memory status` waits longer."_s : status.error().message;
        return {finding};
    }
    QList<Finding> findings;
    for (const auto& service : status->services) {
        if (!service.failing)
            continue;
        findings.append(finding);
        findings.last().level = Level::Problem;
        findings.last().text = u"%1: %2"_s.arg(service.name, service.state);
    }
    finding.text = status->enabled ? u"On."_s : u"Off."_s;
    return findings.isEmpty() ? QList{finding} : findings;
}

QList<Finding> speechFindings(const Answer& answer) {
    const auto status = finish<protocol::VoiceStatus>(answer);
    const auto findingFor = [&](const QString& id, const QString& subject, const QString& problem) {
        const auto level = problem.isEmpty() ? Level::Fine : Level::Unavailable;
        return Finding{.level = status ? level : Level::Unknown,
                       .area = Area::Speech,
                       .id = id,
                       .subject = subject,
                       .text = problem.isEmpty() ? u"Ready."_s : problem,
                       .setting = u"Voice"_s};
    };
    if (!status)
        return {findingFor(u"speech"_s, u"Speech"_s, status.error().message)};
    return {findingFor(u"speech"_s, u"Speech"_s, status->problem),
            findingFor(u"listening"_s, u"Push to talk"_s, status->transcriberProblem)};
}

QList<Finding> brokerFindings(rpc::Client& broker) {
    const auto connected = blockOn(broker.connectOrStart());
    const auto snapshot =
        connected ? finish<protocol::Snapshot>(begin(broker, protocol::subscribe)) : fail(connected.error());
    if (!snapshot) {
        return {{.level = Level::Problem,
                 .area = Area::Storage,
                 .id = u"broker"_s,
                 .subject = u"Cere cannot start"_s,
                 .text = snapshot.error().message + " `cere backup restore` works without it."_L1}};
    }
    QList<Answer> checks;
    for (const auto& provider : snapshot->providers) {
        const bool isProgram = provider.kind == protocol::ProviderKind::Agent;
        checks.append(begin(broker, protocol::checkProviders, {{"provider", provider.id}},
                            isProgram ? rpc::patience : serverLimit));
    }
    const auto memory = begin(broker, protocol::memoryStatus, {{"project", QDir::homePath()}}, serverLimit);
    const auto speech = begin(broker, protocol::voiceStatus);
    const auto missing = finish<QList<protocol::MissingProgram>>(begin(broker, protocol::missingPrograms));

    QList<Finding> findings;
    for (const auto& [id, message] : snapshot->problems) {
        const bool isStop = id == "unconfirmedStop"_L1;
        findings.append({.level = Level::Problem,
                         .area = isStop ? Area::Stop : Area::Storage,
                         .id = isStop ? id : u"broker"_s,
                         .subject = isStop ? u"The last stop"_s : u"Saving"_s,
                         .text = message});
    }
    for (qsizetype index = 0; index < checks.size(); ++index)
        findings.append(findingOf(snapshot->providers[index], checks[index]));
    findings += memoryFindings(memory) + speechFindings(speech);
    for (const auto& [program, feature] : missing.value_or(QList<protocol::MissingProgram>{})) {
        findings.append(
            {.level = Level::Unavailable,
             .area = Area::Program,
             .id = program,
             .subject = program,
             .text = u"%1 is unavailable until it is installed. Chat is not affected."_s.arg(feature)});
    }
    return findings;
}

/// Built up from known words and versions. No message, path, address or name can get in.
QString diagnosticsOf(const QList<Finding>& findings) {
    QStringList lines{u"cere " CERE_VERSION ""_s, u"qt "_s + QString::fromLatin1(qVersion()),
                      u"system %1 %2 %3"_s.arg(QSysInfo::productType(), QSysInfo::productVersion(),
                                               QSysInfo::currentCpuArchitecture())};
    for (const char* variable : {"WAYLAND_DISPLAY", "DISPLAY", "HYPRLAND_INSTANCE_SIGNATURE", "SWAYSOCK"}) {
        lines.append(u"%1 %2"_s.arg(QLatin1StringView{variable},
                                    qEnvironmentVariableIsEmpty(variable) ? "unset"_L1 : "set"_L1));
    }
    for (const auto& each : findings)
        lines.append(u"%1 %2 %3"_s.arg(json::nameOf(each.level), json::nameOf(each.area), each.id));
    return lines.join(u'\n') + u'\n';
}

} // namespace

QJsonValue checkHealth() {
    rpc::Client broker{rpc::brokerService};
    auto findings = brokerFindings(broker);
    if (const auto room = QStorageInfo{paths::stateDirectory()}.bytesAvailable();
        room >= 0 && room < lowDisk) {
        findings.append(
            {.level = Level::Problem,
             .area = Area::Storage,
             .id = u"disk"_s,
             .subject = u"Disk"_s,
             .text = u"The disk of %1 is nearly full. Free some space."_s.arg(paths::stateDirectory())});
    }
    std::ranges::sort(findings, {},
                      [](const Finding& each) { return std::tie(each.level, each.area, each.subject); });
    return QJsonObject{{"findings", json::write(findings)}, {"diagnostics", diagnosticsOf(findings)}};
}

} // namespace cere::maintenance
