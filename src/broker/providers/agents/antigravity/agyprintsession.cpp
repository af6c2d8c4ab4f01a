#include "broker/providers/agents/antigravity/agyprintsession.h"

#include "broker/providers/agents/antigravity/agymodels.h"

namespace cere {

using protocol::State;

Task<protocol::ProviderStatus> AgyPrintSession::inspect(Launch launch) {
    return agy::catalog(std::move(launch), signedOutMessage(), true);
}

Task<Result<AgentSession::Opened>> AgyPrintSession::open(Launch launch, AgentTurn turn) {
    const auto& conversation = turn.request.conversation;
    const auto effort = agy::effortToPass(conversation.model, conversation.effort);
    if (!effort)
        co_return fail(effort.error());
    m_conversationId = turn.request.memo.value("session"_L1).toString();
    launch.arguments =
        u"--input-format stream-json --output-format stream-json --print-timeout 60m"_s.split(u' ');
    for (const auto& [option, value] : {std::pair{u"--model"_s, conversation.model},
                                        {u"--effort"_s, *effort},
                                        {u"--conversation"_s, m_conversationId}}) {
        if (!value.isEmpty())
            launch.arguments << option << value;
    }
    if (turn.request.access == Access::Bypass)
        launch.arguments << u"--dangerously-skip-permissions"_s;
    if (const auto started = startProcess(launch); !started)
        co_return fail(started.error());
    co_return m_conversationId.isEmpty() ? Opened::Afresh : Opened::WithHistory;
}

Task<Result<void>> AgyPrintSession::prompt(AgentTurn turn) {
    if (!turn.images.isEmpty())
        co_return fail(ErrorCode::InvalidParams,
                       u"AntiGravity takes images from version 1.5. Update it, or send text alone."_s);
    m_hasSpoken = false;
    const auto preface = prefaceWithPersona(turn);
    const QString content = preface.isEmpty() ? turn.request.text : preface + "\n\n"_L1 + turn.request.text;
    send({{"event", "user"}, {"message", QJsonObject{{"content", content}}}});
    co_return {};
}

/// There is no request for it. Ending the process, which follows, is the only way.
void AgyPrintSession::interrupt() {
    QTimer::singleShot(0, this, [this] { finishTurn({.state = State::Stopped}); });
}

void AgyPrintSession::handle(const QJsonObject& frame) {
    const auto event = frame["event"_L1].toString();
    if (sink() == nullptr)
        return;
    if (event == "step_update"_L1) {
        handleStep(frame[event]);
    } else if (event == "result"_L1) {
        handleResult(frame[event]);
    } else if (const auto id = frame["conversation_id"_L1].toString();
               event == "init"_L1 && id != m_conversationId) {
        // An id that it does not know is only a warning to it.
        if (!std::exchange(m_conversationId, id).isEmpty()) {
            sink()->notice(u"AntiGravity no longer has this conversation's history, so it starts afresh."_s);
            sink()->remember(u"persona"_s, QString{});
        }
        sink()->remember(u"session"_s, id);
    }
}

void AgyPrintSession::handleStep(const QJsonValue& step) {
    const bool done = step["state"_L1] != "ACTIVE"_L1;
    if (step["step_type"_L1] == "agent_response"_L1) {
        const auto words = step["text_delta"_L1].toString();
        m_hasSpoken = m_hasSpoken || !words.isEmpty();
        sink()->say(words);
        if (done)
            sink()->endReply();
    } else if (step["step_type"_L1] == "tool"_L1) {
        const auto key = step["step_index"_L1].toVariant().toString();
        const auto tool = step["tool_info"_L1];
        const auto error = tool["error"_L1]["message"_L1].toString(tool["error"_L1].toString());
        const auto parameters = tool["parameters"_L1].toObject();
        sink()->beginTool(
            key,
            tool["name"_L1].toString(u"Tool"_s) +
                (parameters.isEmpty() ? QString{} : u' ' + QString::fromUtf8(json::serialise(parameters))));
        if (done)
            sink()->endTool(
                key, error.isEmpty() && step["state"_L1] == "DONE"_L1 ? State::Completed : State::Failed,
                tool["output"_L1].toString() + error);
    }
}

void AgyPrintSession::handleResult(const QJsonValue& result) {
    const auto status = result["status"_L1].toString();
    const auto usage = result["usage"_L1];
    sink()->countTokens(
        {.input = usage["input_tokens"_L1].toInteger(), .output = usage["output_tokens"_L1].toInteger()});
    if (!m_hasSpoken)
        sink()->say(result["response"_L1].toString());
    if (status == "SUCCESS"_L1)
        finishTurn({});
    else if (status == "CANCELED"_L1 || status == "INTERRUPTED"_L1)
        finishTurn({.state = State::Interrupted, .detail = u"AntiGravity interrupted the turn."_s});
    else
        finishTurn(TurnEnd::failed(u"AntiGravity failed: "_s + result["error"_L1]["message"_L1].toString(
                                                                   result["error"_L1].toString(status))));
}

} // namespace cere
