#include "broker/providers/agents/acp/acpsession.h"

#include "broker/providers/agents/acp/acpmodels.h"
#include "broker/providers/agents/acp/acptools.h"

#include <QRegularExpression>

namespace cere {
namespace {

using protocol::State;

constexpr int acpVersion = 1;
constexpr int signInRequired = -32000;
/// Some agents go on replaying a loaded session after they have said that it is loaded.
constexpr auto replayPause = 200ms;

QJsonArray serversFor(const TurnRequest& request) {
    if (!request.mcp)
        return {};
    QJsonArray variables;
    for (const auto& [name, value] : request.mcp->environment.asKeyValueRange())
        variables.append(QJsonObject{{"name", name}, {"value", value}});
    auto server = request.mcp->toJson();
    server["name"_L1] = "cere";
    server["env"_L1] = variables;
    return {server};
}

TurnEnd endFor(const QString& reason, const QString& agent) {
    if (reason == "end_turn"_L1)
        return {};
    if (reason == "cancelled"_L1)
        return {.state = State::Interrupted, .detail = u"%1 cancelled the turn."_s.arg(agent)};
    if (reason == "max_tokens"_L1 || reason == "max_turn_requests"_L1)
        return {.state = State::Incomplete,
                .detail = u"%1 reached its limit for one turn. Ask it to go on."_s.arg(agent)};
    return TurnEnd::failed(
        u"%1 ended the turn: %2."_s.arg(agent, reason.isEmpty() ? u"it gave no reason"_s : reason));
}

} // namespace

Task<AgentSession::Reply> AcpSession::connectAgent(Launch launch) {
    if (const auto started = startProcess(launch); !started)
        co_return fail(started.error());
    const QJsonObject client{{"name", "cere"}, {"title", "Cere"}, {"version", CERE_VERSION}};
    const QJsonObject capabilities{
        {"elicitation", QJsonObject{{"form", QJsonObject{}}, {"url", QJsonObject{}}}}};
    const auto greeting = co_await call(
        u"initialize"_s,
        {{"protocolVersion", acpVersion}, {"clientInfo", client}, {"clientCapabilities", capabilities}});
    if (!greeting)
        co_return greeting;
    if (const auto version = (*greeting)["protocolVersion"_L1].toInt(); version != acpVersion)
        co_return fail(ErrorCode::Unavailable, u"%1 speaks version %2 of ACP, and Cere only version 1."_s.arg(
                                                   spec().name, QString::number(version)));
    m_capabilities = (*greeting)["agentCapabilities"_L1].toObject();
    co_return greeting;
}

Task<protocol::ProviderStatus> AcpSession::inspect(Launch launch) {
    const auto greeting = co_await connectAgent(launch);
    // Only a session tells whether it is signed in, and which models it has.
    const auto session =
        greeting ? co_await call(u"session/new"_s, {{"cwd", launch.directory}, {"mcpServers", QJsonArray{}}})
                 : greeting;
    if (!session)
        co_return statusFor(session.error());
    auto status = acp::catalogIn(*session);
    status.version = (*greeting)["agentInfo"_L1]["version"_L1].toString();
    co_return status;
}

Task<Result<AgentSession::Opened>> AcpSession::open(Launch launch, AgentTurn turn) {
    const auto& request = turn.request;
    m_project = request.conversation.project;
    if (const auto greeting = co_await connectAgent(std::move(launch)); !greeting)
        co_return fail(greeting.error());

    const QJsonObject params{{"cwd", m_project}, {"mcpServers", serversFor(request)}};
    m_sessionId = request.memo["session"_L1].toString();
    Reply session = m_sessionId.isEmpty() ? fail(ErrorCode::NotFound, {}) : co_await reopenSession(params);
    const auto opened = session ? Opened::WithHistory : Opened::Afresh;
    if (!session && session.error().code == ErrorCode::NotFound) {
        if (!m_sessionId.isEmpty())
            noteLostHistory();
        session = co_await call(u"session/new"_s, params);
        m_sessionId = session.value_or(QJsonObject{}).value("sessionId"_L1).toString();
    }
    const auto chosen =
        session ? co_await chooseModel(request.conversation, *session) : fail(session.error());
    if (!chosen)
        co_return fail(chosen.error());
    co_return opened;
}

Task<AgentSession::Reply> AcpSession::reopenSession(QJsonObject params) {
    const bool resumes = m_capabilities.value("sessionCapabilities"_L1)["resume"_L1].isObject();
    if (!resumes && !m_capabilities.value("loadSession"_L1).toBool())
        co_return fail(ErrorCode::NotFound, {});
    params["sessionId"_L1] = m_sessionId;
    const auto session = co_await call(resumes ? u"session/resume"_s : u"session/load"_s, params);
    // Agents have no common code for it. After any other refusal, the session may well be there next time.
    static const QRegularExpression unknownSession{
        u"not found|no .*session|(invalid|unknown) session|not exist"_s,
        QRegularExpression::CaseInsensitiveOption};
    if (!session && session.error().code == ErrorCode::Unavailable &&
        session.error().message.contains(unknownSession))
        co_return fail(ErrorCode::NotFound, session.error().message);
    for (qint64 seen = -1; session && !resumes && std::exchange(seen, m_updates) != m_updates;) {
        if (const auto waited = co_await pause(replayPause); !waited)
            co_return waited;
    }
    co_return session;
}

Task<Result<void>> AcpSession::chooseModel(protocol::Conversation conversation, QJsonObject session) {
    const auto choices = acp::callsToChoose(conversation, session, spec().name);
    if (!choices)
        co_return fail(choices.error());
    for (auto [method, params] : *choices) {
        params["sessionId"_L1] = m_sessionId;
        if (const auto chosen = co_await call(method, params); !chosen)
            co_return fail(chosen.error());
    }
    co_return {};
}

Task<Result<void>> AcpSession::prompt(AgentTurn turn) {
    if (!turn.images.isEmpty() && !m_capabilities.value("promptCapabilities"_L1)["image"_L1].toBool())
        co_return fail(ErrorCode::InvalidParams, u"%1 takes no images. Send text alone."_s.arg(spec().name));
    sink()->remember(u"session"_s, m_sessionId);
    QJsonArray blocks;
    for (const auto& text : {prefaceWithPersona(turn), turn.request.text}) {
        if (!text.isEmpty())
            blocks.append(QJsonObject{{"type", "text"}, {"text", text}});
    }
    for (const auto& image : std::as_const(turn.images))
        blocks.append(QJsonObject{{"type", "image"}, {"mimeType", image.mime}, {"data", image.base64()}});

    m_tools.clear();
    m_deniedTools.clear();
    m_prompted = true;
    const QJsonObject params{{"sessionId", m_sessionId}, {"prompt", blocks}};
    const auto result = co_await call(u"session/prompt"_s, params, true);
    m_prompted = false;
    if (result && sink() != nullptr) {
        const auto usage = (*result)["usage"_L1];
        sink()->countTokens(
            {.input = usage["inputTokens"_L1].toInteger(), .output = usage["outputTokens"_L1].toInteger()});
    }
    finishTurn(result ? endFor((*result)["stopReason"_L1].toString(), spec().name)
                      : TurnEnd::failed(result.error().message));
    co_return {};
}

void AcpSession::interrupt() {
    notify(u"session/cancel"_s, {{"sessionId", m_sessionId}});
}

Error AcpSession::errorFrom(const QJsonValue& error) const {
    auto refusal = RpcSession::errorFrom(error);
    if (error["code"_L1] == signInRequired)
        refusal = {.code = ErrorCode::Forbidden,
                   .message = u"%1 It said: %2"_s.arg(signedOutMessage(), error["message"_L1].toString())};
    return refusal;
}

void AcpSession::handleRequest(const QJsonValue& id, const QString& method, const QJsonObject& params) {
    if (method == "session/request_permission"_L1) {
        askPermission(id, params);
    } else if (method == "elicitation/create"_L1) {
        elicit(keyOf(id),
               {.mode = params["mode"_L1].toString(),
                .message = params["message"_L1].toString(),
                .schema = params["requestedSchema"_L1].toObject(),
                .url = params["url"_L1].toString()},
               [this, id](const QJsonObject& result) { respond(id, result); });
    } else {
        refuse(id, method);
    }
}

void AcpSession::askPermission(const QJsonValue& id, const QJsonObject& params) {
    const auto tool = updateTool(params["toolCall"_L1].toObject());
    const auto options = params["options"_L1].toArray();
    const auto answer = [this, id, options, key = tool["toolCallId"_L1].toString()](const Verdict& verdict) {
        if (verdict.decision == protocol::Decision::Denied && sink() != nullptr) {
            m_deniedTools.insert(key);
            sink()->endTool(key, State::Denied, {});
        }
        respond(id, acp::permissionResult(options, verdict));
    };
    if (const auto shown = acp::approvalFor(tool, options, m_project)) {
        ask(keyOf(id), *shown, answer);
    } else {
        noteRefusal(u"an approval that does not show what it would do"_s);
        answer({.decision = protocol::Decision::Denied});
    }
}

QJsonObject AcpSession::updateTool(const QJsonObject& update) {
    const auto key = update["toolCallId"_L1].toString();
    auto tool = m_tools.take(key);
    for (auto field = update.begin(); field != update.end(); ++field) {
        if (!field->isNull())
            tool.insert(field.key(), *field);
    }
    const auto state = acp::toolState(tool);
    if (state == State::Working)
        m_tools.insert(key, tool);
    if (sink() == nullptr || m_deniedTools.contains(key) || acp::toolSummary(tool).isEmpty())
        return tool;
    sink()->beginTool(key, acp::toolSummary(tool));
    if (state != State::Working)
        sink()->endTool(key, state, acp::toolContent(tool, m_project));
    return tool;
}

void AcpSession::handleNotification(const QString& method, const QJsonObject& params) {
    ++m_updates;
    if (method != "session/update"_L1 || !m_prompted || sink() == nullptr ||
        params["sessionId"_L1] != m_sessionId)
        return;
    const auto update = params["update"_L1].toObject();
    const auto kind = update["sessionUpdate"_L1].toString();
    if (kind == "agent_message_chunk"_L1)
        sink()->say(acp::contentText(update["content"_L1]));
    else if (kind == "agent_thought_chunk"_L1)
        sink()->think(acp::contentText(update["content"_L1]));
    else if (kind == "tool_call"_L1 || kind == "tool_call_update"_L1)
        updateTool(update);
    else if (kind == "usage_update"_L1)
        sink()->countTokens(
            {.context = update["used"_L1].toInteger(), .contextLimit = update["size"_L1].toInteger()});
}

} // namespace cere
