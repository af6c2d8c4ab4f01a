#include "cli/terminalcommand.h"

#include "base/paths.h"
#include "cli/console.h"
#include "protocol/rpc/client.h"
#include "protocol/terminals.h"

#include <QEventLoop>
#include <QStandardPaths>

#include <csignal>

#include <unistd.h>

namespace cere::cli {
namespace {

constexpr int cannotRun = 127;

struct Agent {
    QString provider;
    QString program;
    QStringList arguments; ///< The user's own.

    bool isGiven(const QString& option) const {
        return std::ranges::any_of(arguments,
                                   [&](const QString& word) { return word.section(u'=', 0, 0) == option; });
    }
};

QString jsonText(const QJsonValue& value) {
    return QString::fromUtf8(QJsonDocument{QJsonArray{value}}.toJson(QJsonDocument::Compact))
        .sliced(1)
        .chopped(1);
}

/// Agents hand this to a shell.
QString hookCommand(const Agent& agent, const QString& event) {
    QStringList words{paths::siblingProgram(u"cere-hook"_s), rpc::brokerService.socketPath(), agent.provider,
                      QString::number(::getpid()), event};
    return u"'%1'"_s.arg(words.replaceInStrings(u"'"_s, uR"('\'')"_s).join(u"' '"_s));
}

QStringList claudeHookOptions(const Agent& agent, bool bypasses) {
    if (agent.isGiven(u"--settings"_s)) {
        console::remark(
            u"cere: Claude Code takes one --settings, so Cere cannot follow this terminal's state."_s);
        return {};
    }
    QJsonObject hooks;
    for (const auto& event :
         u"SessionStart UserPromptSubmit PermissionRequest PostToolUse PostToolUseFailure "
         "Notification Stop StopFailure"_s.split(u' ')) {
        const QJsonObject hook{
            {"type", "command"}, {"command", hookCommand(agent, event)}, {"timeout", 3660}};
        hooks.insert(event, QJsonArray{QJsonObject{{"hooks", QJsonArray{hook}}}});
    }
    QJsonObject settings{{"hooks", hooks}};
    if (bypasses)
        settings.insert("sandbox"_L1, QJsonObject{{"enabled", false}});
    return {u"--settings"_s, jsonText(settings)};
}

/// The hooks that Codex would have with these `options`.
QJsonArray codexHooks(const Agent& agent, const QStringList& options) {
    QProcess server;
    server.setStandardErrorFile(QProcess::nullDevice());
    server.start(agent.program, options + QStringList{u"app-server"_s});
    server.write(
        R"({"id":1,"method":"initialize","params":{"clientInfo":{"name":"cere","version":")" CERE_VERSION
        R"("},"capabilities":{"experimentalApi":true}}})"
        "\n");
    QJsonArray hooks;
    for (const QDeadlineTimer deadline{15s};
         server.canReadLine() || server.waitForReadyRead(static_cast<int>(deadline.remainingTime()));) {
        const auto frame = QJsonDocument::fromJson(server.canReadLine() ? server.readLine() : QByteArray{});
        if (frame["id"_L1] == 1)
            server.write(R"({"method":"initialized"})"
                         "\n"
                         R"({"id":2,"method":"hooks/list","params":{}})"
                         "\n");
        if (frame["id"_L1] == 2) {
            hooks = frame["result"_L1]["data"_L1][0]["hooks"_L1].toArray();
            break;
        }
    }
    server.closeWriteChannel();
    server.terminate();
    server.waitForFinished(2000);
    return hooks;
}

/// Codex runs a hook only if it is trusted by its hash. Cere's own are, for this launch, and no others.
QStringList codexHookOptions(const Agent& agent) {
    QStringList options;
    QStringList commands;
    for (const auto& event :
         u"SessionStart UserPromptSubmit PermissionRequest PostToolUse Stop Interrupt"_s.split(u' ')) {
        commands.append(hookCommand(agent, event));
        options << u"-c"_s
                << uR"(hooks.%1=[{hooks=[{type="command",command=%2,timeout=%3}]}])"_s.arg(
                       event, jsonText(commands.last()), event == "PermissionRequest"_L1 ? u"40"_s : u"3"_s);
    }
    QStringList trusted;
    for (const QJsonValue hook : codexHooks(agent, options)) {
        if (commands.contains(hook["command"_L1].toString()))
            trusted << u"%1={trusted_hash=%2}"_s.arg(jsonText(hook["key"_L1]),
                                                     jsonText(hook["currentHash"_L1]));
    }
    if (trusted.isEmpty()) {
        console::remark(u"cere: This Codex takes no hooks, so Cere cannot follow this terminal's state."_s);
        return {};
    }
    options << u"-c"_s << u"hooks.state={%1}"_s.arg(trusted.join(u','));
    if (!agent.isGiven(u"--no-daemon"_s) && !agent.isGiven(u"--remote"_s))
        options << u"--no-daemon"_s;
    return options;
}

/// None if the user's arguments make a choice of their own.
QStringList bypassOptions(const Agent& agent) {
    const bool isCodex = agent.provider == "codex"_L1;
    const auto flag =
        isCodex ? u"--dangerously-bypass-approvals-and-sandbox"_s : u"--dangerously-skip-permissions"_s;
    const auto choices =
        isCodex ? u"-a --ask-for-approval -s --sandbox --approve-for-me --yolo"_s : u"--permission-mode"_s;
    if (std::ranges::any_of(choices.split(u' ') << flag, std::bind_front(&Agent::isGiven, &agent)))
        return {};
    console::remark(
        u"cere: Skip CLI permission prompts is on, so %1 starts with %2."_s.arg(agent.provider, flag));
    return {flag};
}

Task<Result<QJsonValue>> linkToBroker(rpc::Client* broker, QString provider) {
    if (const auto connected = co_await broker->connectOrStart(); !connected)
        co_return fail(connected.error());
    const protocol::LinkParams params{.origin = {.provider = {provider},
                                                 .pid = {::getpid()},
                                                 .tmux = {qEnvironmentVariable("TMUX")},
                                                 .pane = {qEnvironmentVariable("TMUX_PANE")}},
                                      .project = {QDir::currentPath()}};
    co_return co_await broker->callByName(QLatin1StringView{protocol::linkTerminal.name}, json::write(params),
                                          3s);
}

/// The options that go before the user's own arguments.
QStringList optionsFor(const Agent& agent) {
    rpc::Client broker{rpc::brokerService};
    QEventLoop loop;
    std::optional<Result<QJsonValue>> linked;
    QCoro::connect(linkToBroker(&broker, agent.provider), &loop, [&](const Result<QJsonValue>& reply) {
        linked = reply;
        loop.quit();
    });
    if (!linked)
        loop.exec();
    const auto reply = linked.value_or(QJsonValue{});
    if (!reply)
        console::remark(u"cere: %1 starts all the same. %2"_s.arg(agent.provider, reply.error().message));
    const bool skips =
        reply && json::read<protocol::LinkReply>(*reply, {}).value_or(protocol::LinkReply{}).skipsPrompts;
    const auto bypass = skips ? bypassOptions(agent) : QStringList{};
    return (agent.provider == "codex"_L1 ? codexHookOptions(agent)
                                         : claudeHookOptions(agent, !bypass.isEmpty())) +
           bypass;
}

} // namespace

bool isTerminalLaunch(std::span<char*> arguments) {
    return arguments.size() > 2 && qstricmp(arguments[1], "terminal") == 0 &&
           (qstricmp(arguments[2], "codex") == 0 || qstricmp(arguments[2], "claude") == 0);
}

int becomeAgent(std::span<char*> arguments) {
    // Qt changes these, and a signal that is ignored stays so in the next program.
    struct sigaction onPipe = {};
    struct sigaction onChild = {};
    ::sigaction(SIGPIPE, nullptr, &onPipe);
    ::sigaction(SIGCHLD, nullptr, &onChild);
    int nameOnly = 1;
    std::array name{arguments[0], static_cast<char*>(nullptr)};
    const QCoreApplication application{nameOnly, name.data()};

    Agent agent{.provider = QString::fromLatin1(arguments[2]).toLower()};
    agent.program = QStandardPaths::findExecutable(agent.provider);
    if (agent.program.isEmpty()) {
        console::remark(u"cere: There is no %1 on your PATH."_s.arg(agent.provider));
        return cannotRun;
    }
    for (const char* word : arguments.subspan(3))
        agent.arguments.append(QString::fromUtf8(word));
    QByteArrayList added;
    for (const auto& option : QStringList{agent.provider} + optionsFor(agent))
        added.append(option.toUtf8());
    std::vector<char*> words;
    for (auto& word : added)
        words.push_back(word.data());
    std::ranges::copy(arguments.subspan(3), std::back_inserter(words));
    words.push_back(nullptr);

    ::sigaction(SIGPIPE, &onPipe, nullptr);
    ::sigaction(SIGCHLD, &onChild, nullptr);
    ::execv(QFile::encodeName(agent.program).constData(), words.data());
    console::remark(u"cere: Could not start %1: %2."_s.arg(agent.program, qt_error_string(errno)));
    return cannotRun;
}

} // namespace cere::cli
