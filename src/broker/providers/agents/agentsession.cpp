#include "broker/providers/agents/agentsession.h"

#include "base/text.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"

namespace cere {
namespace {

using protocol::State;

constexpr auto replyLimit = 60s;
/// Time for an interrupted agent to put its history in order.
constexpr auto interruptGrace = 1500ms;

} // namespace

AgentSession::AgentSession(const AgentSpec& spec, const Settings& settings)
    : m_spec(spec), m_settings(settings) {
    connect(&m_process, &AgentProcess::received, this, &AgentSession::handle);
    connect(&m_process, &AgentProcess::exited, this, &AgentSession::handleExit);
    connect(&m_process, &AgentProcess::skippedOversizedLine, this, [this] {
        if (m_sink != nullptr) {
            m_sink->notice(u"%1 sent a line of over %2 MiB, which was skipped."_s.arg(
                m_spec.name, QString::number(AgentProcess::lineLimit >> 20)));
        }
    });
}

QStringList AgentSession::launchOptions(const AgentTurn& turn) const {
    const auto& request = turn.request;
    const auto mcp = request.mcp.value_or(McpServer{});
    return QStringList{request.conversation.model,
                       request.conversation.effort,
                       m_spec.commandLine ? m_spec.commandLine() : m_settings.get(*m_spec.pathSetting),
                       QVariant{m_settings.get(settings::agentsGetApiKeys)}.toString(),
                       QString::number(std::to_underlying(request.access)),
                       mcp.command} +
           mcp.arguments + mcp.environment.values();
}

Task<TurnEnd> AgentSession::runTurn(Launch launch, AgentTurn turn, TurnSink* sink, std::stop_token stop) {
    m_sink = sink;
    const auto turnEnd = m_turnEnd = {};
    beginTurn(std::move(launch), std::move(turn), stop);
    const std::stop_callback onStop{stop, [this, turnEnd] {
                                        turnEnd.resolveAfter(m_opened ? interruptGrace : 0ms,
                                                             {.state = State::Stopped});
                                        if (m_opened)
                                            interrupt();
                                    }};
    const auto end = co_await turnEnd;
    m_sink = nullptr;
    co_return end;
}

Task<> AgentSession::beginTurn(Launch launch, AgentTurn turn, std::stop_token stop) {
    const auto turnEnd = m_turnEnd;
    Result<void> begun;
    auto history = Opened::WithHistory;
    if (!m_opened) {
        const auto opened = co_await open(std::move(launch), turn);
        m_opened = opened.has_value();
        if (opened)
            history = *opened;
        else
            begun = fail(opened.error());
    }
    if (begun && m_ended)
        begun = fail(ErrorCode::Disconnected, m_exitMessage + " Nothing was sent."_L1);
    if (begun && !stop.stop_requested()) {
        settleRecap(turn, history);
        if (history == Opened::Afresh)
            turn.request.memo = {};
        begun = co_await prompt(std::move(turn));
    }
    if (!begun) {
        m_opened = false;
        turnEnd.resolve(TurnEnd::failed(begun.error().message));
    }
}

void AgentSession::settleRecap(AgentTurn& turn, Opened history) {
    const bool needed = (history == Opened::Afresh || turn.isRecapOwed()) && !turn.recap.isEmpty();
    const bool postponed = needed && turn.isCommand();
    if (m_sink != nullptr && postponed != turn.isRecapOwed())
        m_sink->remember(recapOwedKey, postponed);
    if (!needed || postponed)
        turn.recap.clear();
}

Error AgentSession::cannotSteer() {
    return {.code = ErrorCode::Conflict,
            .message = u"The agent is not in the middle of a turn. Send or queue the message instead."_s};
}

Task<Result<void>> AgentSession::steer(QString /*text*/, bool /*literal*/) { // NOLINT(performance-*)
    co_return fail(cannotSteer());
}

Task<QList<protocol::Completion>> AgentSession::commands() {
    co_return {};
}

Task<bool> AgentSession::end() {
    m_ended = true;
    const bool confirmed = co_await m_process.end();
    if (m_exitMessage.isEmpty())
        handleExit(u"was ended."_s);
    co_return confirmed;
}

Task<AgentSession::Reply> AgentSession::exchange(QString id, QJsonObject frame, bool endless) {
    if (!m_exitMessage.isEmpty())
        co_return fail(ErrorCode::Disconnected, m_exitMessage);
    const Promise<Reply> reply;
    if (!endless) {
        reply.resolveAfter(replyLimit,
                           fail(ErrorCode::Timeout, u"%1 did not answer within a minute. Check that it "
                                                    "works in a terminal."_s.arg(m_spec.name)));
    }
    m_awaited.insert(id, reply);
    send(frame);
    co_return co_await reply;
}

Promise<AgentSession::Reply> AgentSession::pause(std::chrono::milliseconds delay) {
    const auto over = m_awaited[u"pause"_s] = {};
    over.resolveAfter(delay, QJsonObject{});
    return over;
}

Task<> AgentSession::ask(QString key, ApprovalRequest request, std::function<void(const Verdict&)> answer) {
    const QPointer self{this};
    Verdict verdict;
    if (m_sink != nullptr && m_sink->isWaived(request))
        verdict.decision = protocol::Decision::Allowed;
    else if (m_sink != nullptr)
        verdict = co_await m_sink->ask(std::move(key), std::move(request));
    // An agent that withdrew a request ignores this answer; one whose turn just ended still needs it.
    if (self)
        answer(verdict);
}

void AgentSession::elicit(const QString& key, const Elicitation& elicitation,
                          const std::function<void(const QJsonObject&)>& answer) {
    const auto request = requestFor(elicitation);
    if (!request) {
        noteRefusal(request.error().message);
        answer(elicitationResult({}, {.decision = protocol::Decision::Denied}));
        return;
    }
    ask(key, *request,
        [answer, asked = *request](const Verdict& verdict) { answer(elicitationResult(asked, verdict)); });
}

QString AgentSession::prefaceOf(const AgentTurn& turn) {
    return (turn.recap + "\n\n"_L1 + turn.context).trimmed();
}

QString AgentSession::prefaceWithPersona(const AgentTurn& turn) {
    if (turn.isCommand() || turn.request.memo["persona"_L1] == turn.instructions || m_sink == nullptr) {
        // These agents have no mark for literal text, and would obey a command at its start.
        const auto preface = prefaceOf(turn);
        return preface.isEmpty() && turn.request.literal ? u"The user's message follows."_s : preface;
    }
    m_sink->remember(u"persona"_s, turn.instructions);
    return u"<companion>\n%1\n</companion>\n\n%2"_s.arg(turn.instructions, prefaceOf(turn)).trimmed();
}

void AgentSession::noteLostHistory() {
    if (m_sink == nullptr)
        return;
    m_sink->remember(u"persona"_s, QJsonValue::Undefined);
    m_sink->notice(
        u"%1 no longer has this conversation's history, so it gets the end of the transcript instead."_s.arg(
            m_spec.name));
}

protocol::ProviderStatus AgentSession::statusFor(const Error& error) {
    return {.readiness = error.code == ErrorCode::Forbidden ? protocol::Readiness::SignedOut
                                                            : protocol::Readiness::Broken,
            .problem = error.message};
}

void AgentSession::noteRefusal(const QString& what) {
    if (m_sink != nullptr) {
        m_sink->notice(u"%1 asked for something that Cere does not support (%2), so it was refused."_s.arg(
            m_spec.name, text::elided(what, 120)));
    }
}

QString AgentSession::signedOutMessage() const {
    if (m_spec.commandLine) {
        return u"%1 is signed out. Run it in a terminal to sign in. It gets an API key from Cere's "
               u"environment only "
               "if the setting %2 is on."_s.arg(m_spec.name,
                                                QLatin1StringView{settings::agentsGetApiKeys.spec.key});
    }
    auto message =
        u"%1 is signed out. Run `%2` in a terminal to sign in."_s.arg(m_spec.name, m_spec.signInCommand);
    if (!m_spec.keyVariable.isEmpty() &&
        qEnvironmentVariableIsSet(m_spec.keyVariable.toLatin1().constData()) &&
        !m_settings.get(settings::agentsGetApiKeys)) {
        message += u" To bill your %1 instead, run `cere config set %2 true`."_s.arg(
            m_spec.keyVariable, QLatin1StringView{settings::agentsGetApiKeys.spec.key});
    }
    return message;
}

void AgentSession::handleExit(const QString& how) {
    m_ended = true;
    m_exitMessage = u"%1 %2"_s.arg(m_spec.name, how);
    emit exited();
    if (m_opened)
        finishTurn({.state = State::Interrupted, .detail = m_exitMessage + " Send a message to go on."_L1});
    for (const auto& reply : std::exchange(m_awaited, {}))
        reply.resolve(fail(ErrorCode::Disconnected, m_exitMessage));
}

} // namespace cere
