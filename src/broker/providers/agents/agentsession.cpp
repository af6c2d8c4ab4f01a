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

QStringList AgentSession::launchOptions(const protocol::Conversation& conversation) const {
    return {conversation.model, conversation.effort, m_settings.get(*m_spec.pathSetting),
            QVariant{m_settings.get(settings::agentsGetApiKeys)}.toString()};
}

Task<TurnEnd> AgentSession::runTurn(Launch launch, TurnRequest request, TurnSink* sink,
                                    std::stop_token stop) {
    m_sink = sink;
    const auto turnEnd = m_turnEnd = {};
    beginTurn(std::move(launch), std::move(request), stop);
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

Task<> AgentSession::beginTurn(Launch launch, TurnRequest request, std::stop_token stop) {
    const auto turnEnd = m_turnEnd;
    Result<void> begun;
    if (!m_opened) {
        begun = co_await open(std::move(launch), request);
        m_opened = begun.has_value();
    }
    if (begun && !stop.stop_requested())
        begun = co_await prompt(std::move(request));
    if (!begun) {
        m_opened = false;
        turnEnd.resolve(TurnEnd::failed(begun.error().message));
    }
}

Task<bool> AgentSession::end() {
    m_ended = true;
    const bool confirmed = co_await m_process.end();
    if (m_exitMessage.isEmpty())
        handleExit(u"was ended."_s);
    co_return confirmed;
}

Task<AgentSession::Reply> AgentSession::exchange(QString id, QJsonObject frame) {
    if (!m_exitMessage.isEmpty())
        co_return fail(ErrorCode::Disconnected, m_exitMessage);
    const Promise<Reply> reply;
    reply.resolveAfter(replyLimit,
                       fail(ErrorCode::Timeout, u"%1 did not answer within a minute. Check that it "
                                                "works in a terminal."_s.arg(m_spec.name)));
    m_awaited.insert(id, reply);
    send(frame);
    co_return co_await reply;
}

Task<> AgentSession::ask(QString key, ApprovalRequest request, std::function<void(bool)> answer) {
    const QPointer self{this};
    auto decision = protocol::Decision::Denied;
    if (m_sink != nullptr)
        decision = m_sink->isWaived(request)
                       ? protocol::Decision::Allowed
                       : (co_await m_sink->ask(std::move(key), std::move(request))).decision;
    // An agent that withdrew a request ignores this answer; one whose turn just ended still needs it.
    if (self)
        answer(decision == protocol::Decision::Allowed);
}

void AgentSession::noteRefusal(const QString& what) {
    if (m_sink != nullptr) {
        m_sink->notice(u"%1 asked for something that Cere does not support (%2), so it was refused."_s.arg(
            m_spec.name, text::elided(what, 120)));
    }
}

QString AgentSession::signedOutMessage() const {
    auto message =
        u"%1 is signed out. Run `%2` in a terminal to sign in."_s.arg(m_spec.name, m_spec.signInCommand);
    if (qEnvironmentVariableIsSet(m_spec.keyVariable.toLatin1().constData()) &&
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
