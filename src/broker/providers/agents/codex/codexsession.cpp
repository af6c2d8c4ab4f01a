#include "broker/providers/agents/codex/codexsession.h"

#include "broker/providers/agents/codex/codexrequests.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"

namespace cere {
namespace {

using protocol::Readiness;
using protocol::State;

constexpr int modelPageLimit = 20;
/// Cere's tools may wait for the user.
constexpr int toolSeconds = 86'400;

QString billingOf(const QJsonValue& account) {
    const auto type = account["type"_L1].toString();
    if (type == "chatgpt"_L1)
        return u"ChatGPT subscription"_s;
    if (type == "apiKey"_L1)
        return u"OpenAI API key"_s;
    return type.isEmpty() ? u"The model provider in its configuration"_s : type;
}

protocol::ModelInfo modelFrom(const QJsonValue& entry) {
    const auto id = entry["model"_L1].toString();
    protocol::ModelInfo model{.id = id,
                              .label = entry["displayName"_L1].toString(id),
                              .images = entry["inputModalities"_L1].toArray({"image"}).contains("image"_L1)};
    for (const QJsonValue effort : entry["supportedReasoningEfforts"_L1].toArray())
        model.efforts.append(effort["reasoningEffort"_L1].toString());
    return model;
}

QJsonObject serverEntry(const McpServer& server) {
    auto entry = server.toJson();
    entry["default_tools_approval_mode"_L1] = "approve"; // Cere asks about its own tools itself.
    entry["tool_timeout_sec"_L1] = toolSeconds;
    return entry;
}

QJsonObject textInput(const QString& text) {
    return {{"type", "text"}, {"text", text}};
}

} // namespace

QStringList CodexSession::launchOptions(const AgentTurn& turn) const {
    return AgentSession::launchOptions(turn)
           << QVariant{settings().get(settings::codexEditsFreely)}.toString();
}

Task<Result<void>> CodexSession::connectServer(Launch launch) {
    launch.arguments = {u"app-server"_s};
    if (const auto started = startProcess(launch); !started)
        co_return started;
    const QJsonObject client{{"name", "cere"}, {"title", "Cere"}, {"version", CERE_VERSION}};
    const QJsonObject capabilities{{"experimentalApi", true}};
    if (const auto greeted =
            co_await call(u"initialize"_s, {{"clientInfo", client}, {"capabilities", capabilities}});
        !greeted)
        co_return fail(greeted.error());
    notify(u"initialized"_s, {});
    co_return {};
}

Task<Result<QString>> CodexSession::signIn(Launch launch) {
    if (const auto connected = co_await connectServer(std::move(launch)); !connected)
        co_return fail(connected.error());
    // A signed-out turn would start, and fail only after many retries.
    const auto status = co_await call(u"account/read"_s, {});
    if (!status && status.error().code != ErrorCode::Unavailable)
        co_return fail(status.error());
    const auto known = status.value_or(QJsonObject{});
    if (!known["account"_L1].isObject() && known["requiresOpenaiAuth"_L1].toBool())
        co_return fail(ErrorCode::Forbidden, signedOutMessage());
    co_return billingOf(known["account"_L1]);
}

Task<protocol::ProviderStatus> CodexSession::inspect(Launch launch) {
    const auto account = co_await signIn(std::move(launch));
    if (!account)
        co_return statusFor(account.error());

    protocol::ProviderStatus status{.readiness = Readiness::Ready, .account = *account};
    QJsonValue cursor;
    for (int pages = 0; pages < modelPageLimit; ++pages) {
        const auto page = (co_await call(u"model/list"_s, {{"cursor", cursor}})).value_or(QJsonObject{});
        for (const QJsonValue entry : page["data"_L1].toArray()) {
            if (!entry["hidden"_L1].toBool())
                status.models.append(modelFrom(entry));
            if (entry["isDefault"_L1].toBool())
                status.defaultModel = entry["model"_L1].toString();
        }
        cursor = page["nextCursor"_L1];
        if (!cursor.isString())
            break;
    }
    co_return status;
}

Task<Result<AgentSession::Opened>> CodexSession::open(Launch launch, AgentTurn turn) {
    const auto& request = turn.request;
    m_project = request.conversation.project;
    if (const auto account = co_await signIn(std::move(launch)); !account)
        co_return fail(account.error());

    auto options = threadOptions(request);
    m_threadId = request.memo["thread"_L1].toString();
    if (!m_threadId.isEmpty()) {
        auto resume = options;
        resume.insert("threadId"_L1, m_threadId);
        resume.insert("excludeTurns"_L1, true);
        const auto resumed = co_await call(u"thread/resume"_s, resume);
        if (resumed)
            co_return Opened::WithHistory;
        if (resumed.error().code != ErrorCode::NotFound)
            co_return fail(resumed.error());
        noteLostHistory();
    }
    options.insert("ephemeral"_L1, request.conversation.temporary);
    const auto started = co_await call(u"thread/start"_s, options);
    if (!started)
        co_return fail(started.error());
    m_threadId = (*started)["thread"_L1]["id"_L1].toString();
    if (sink() != nullptr && !request.conversation.temporary)
        sink()->remember(u"thread"_s, m_threadId);
    co_return Opened::Afresh;
}

QJsonObject CodexSession::threadOptions(const TurnRequest& request) const {
    // Trust given here is for this thread. Without it, Codex would write it into the user's configuration.
    QJsonObject config{{"projects", QJsonObject{{m_project, QJsonObject{{"trust_level", "trusted"}}}}}};
    if (request.mcp)
        config.insert("mcp_servers.cere"_L1, serverEntry(*request.mcp));
    const bool writes = request.access == Access::Ask && settings().get(settings::codexEditsFreely);
    // Full access still asks: with the policy "never", Codex declines MCP forms without showing them.
    QJsonObject options{{"cwd", m_project},
                        {"sandbox", request.access == Access::Bypass ? "danger-full-access"
                                    : writes                         ? "workspace-write"
                                                                     : "read-only"},
                        {"approvalPolicy", request.access == Access::ReadOnly ? "never" : "on-request"},
                        {"approvalsReviewer", "user"},
                        {"config", config}};
    if (!request.conversation.model.isEmpty())
        options.insert("model"_L1, request.conversation.model);
    return options;
}

Task<Result<void>> CodexSession::prompt(AgentTurn turn) {
    m_progress = CodexProgress{m_threadId, m_project};
    m_openItems.clear();
    m_unheard.clear();
    // New instructions on a resumed thread have no effect. This does, and is repeated only when it changes.
    const QJsonObject persona{{"kind", "application"}, {"value", turn.instructions}};
    m_turnOptions = {{"threadId", m_threadId}, {"additionalContext", QJsonObject{{"persona", persona}}}};
    if (const auto& effort = turn.request.conversation.effort; !effort.isEmpty())
        m_turnOptions.insert("effort"_L1, effort);

    if (turn.isCommand() && turn.request.text.trimmed() == protocol::compactCommand)
        return compact();

    QJsonArray input;
    if (const auto preface = prefaceOf(turn); !preface.isEmpty())
        input.append(textInput(preface));
    input.append(textInput(turn.request.text));
    for (const auto& image : std::as_const(turn.images))
        input.append(QJsonObject{{"type", "image"}, {"url", image.dataUrl()}});
    return startTurn(input);
}

Task<Result<void>> CodexSession::startTurn(QJsonArray input) {
    m_end.reset();
    auto params = m_turnOptions;
    params.insert("input"_L1, input);
    const auto started = co_await call(u"turn/start"_s, params);
    if (!started)
        co_return fail(started.error());
    m_turnId = (*started)["turn"_L1]["id"_L1].toString();
    co_return {};
}

Task<Result<void>> CodexSession::compact() {
    m_end.reset();
    const QJsonObject params{{"threadId", m_threadId}};
    const auto started = co_await call(u"thread/compact/start"_s, params);
    co_return started ? Result<void>{} : fail(started.error());
}

Task<Result<void>> CodexSession::steer(QString text, bool /*literal*/) {
    if (sink() == nullptr || m_end || m_turnId.isEmpty())
        co_return fail(cannotSteer());
    const QJsonObject params{
        {"threadId", m_threadId}, {"expectedTurnId", m_turnId}, {"input", QJsonArray{textInput(text)}}};
    const auto steered = co_await call(u"turn/steer"_s, params);
    co_return steered ? Result<void>{} : fail(steered.error());
}

Task<QList<protocol::Completion>> CodexSession::commands() {
    QList<protocol::Completion> listed{
        {.text = protocol::compactCommand, .description = u"Summarise the context to make room"_s}};
    const auto skills = (co_await call(u"skills/list"_s, {})).value_or(QJsonObject{});
    for (const QJsonValue skill : skills["data"_L1][0]["skills"_L1].toArray()) {
        if (skill["enabled"_L1].toBool(true))
            listed.append({.text = u'$' + skill["name"_L1].toString(),
                           .description = skill["description"_L1].toString().left(200).simplified()});
    }
    co_return listed;
}

void CodexSession::reportQuota(const QJsonValue& limits) {
    for (const auto name : {"primary"_L1, "secondary"_L1}) {
        const auto limit = limits[name];
        if (!limit.isObject())
            continue;
        const std::chrono::minutes span{limit["windowDurationMins"_L1].toInteger()};
        const auto length = span > 24h ? u"%1 days"_s.arg(span / 24h) : u"%1 hours"_s.arg(span / 1h);
        const QString window =
            limits["limitName"_L1].toString() + u' ' + (span > 1h ? length : QString{name});
        emit quotaReported({.provider = spec().id,
                            .window = window.trimmed(),
                            .usedPercent = qRound64(limit["usedPercent"_L1].toDouble()),
                            .resetsAt = limit["resetsAt"_L1].toInteger() * 1000});
    }
}

/// Subagents and commands end with the process, which follows at once.
void CodexSession::interrupt() {
    if (m_end)
        QTimer::singleShot(0, this, [this] { finishTurn({.state = State::Stopped}); });
    else
        call(u"turn/interrupt"_s, {{"threadId", m_threadId}, {"turnId", m_turnId}});
}

Error CodexSession::errorFrom(const QJsonValue& error) const {
    const auto said = error["message"_L1].toString();
    if (said.contains("active writer"_L1))
        return {.code = ErrorCode::Conflict,
                .message = u"Another Codex has this conversation open. Close it there, and try again."_s};
    if (said.contains("no rollout found"_L1) || said.contains("thread not"_L1) ||
        said.contains("invalid thread id"_L1))
        return {.code = ErrorCode::NotFound,
                .message = u"Codex has no such conversation. `cere history codex` lists them."_s};
    return RpcSession::errorFrom(error);
}

void CodexSession::handleRequest(const QJsonValue& id, const QString& method, const QJsonObject& params) {
    if (const auto elicitation = codex::elicitationIn(method, params)) {
        elicit(keyOf(id), *elicitation, [this, id](const QJsonObject& result) { respond(id, result); });
        return;
    }
    const auto request =
        codex::requestFrom(method, params, m_openItems.value(params["itemId"_L1].toString()), m_project);
    if (!request) {
        refuse(id, method);
        return;
    }
    const auto answer = [this, id, resultFor = request->resultFor](const Verdict& verdict) {
        respond(id, resultFor(verdict));
    };
    if (request->shown) {
        ask(keyOf(id), *request->shown, answer);
    } else {
        noteRefusal(u"an approval that does not show what it would do"_s);
        answer({});
    }
}

void CodexSession::handleNotification(const QString& method, const QJsonObject& params) {
    const auto item = params["item"_L1].toObject();
    if (method == "item/started"_L1)
        m_openItems.insert(item["id"_L1].toString(), item);
    else if (method == "item/completed"_L1)
        m_openItems.remove(item["id"_L1].toString());
    else if (method == "account/rateLimits/updated"_L1)
        reportQuota(params["rateLimits"_L1]);
    else if (method == "turn/started"_L1 && params["threadId"_L1] == m_threadId)
        m_turnId = params["turn"_L1]["id"_L1].toString(m_turnId);
    if (sink() == nullptr || m_turnOptions.isEmpty())
        return;

    m_progress.report(method, params, *sink());
    const bool isOwn = params["threadId"_L1] == m_threadId;
    if (method == "serverRequest/resolved"_L1)
        sink()->withdraw(keyOf(params["requestId"_L1]));
    else if (isOwn && method == "item/completed"_L1 && !item["questions"_L1].toArray().isEmpty())
        askInPassing(item);
    else if (isOwn)
        followOwnTurn(method, params);
    finishIfDone();
}

void CodexSession::followOwnTurn(const QString& method, const QJsonObject& params) {
    if (method == "turn/started"_L1) {
        m_end.reset();
        m_unheard.clear();
    } else if (method == "item/started"_L1) {
        if (params["item"_L1]["type"_L1] == "userMessage"_L1)
            m_isUnheardRecorded = true;
        else if (m_isUnheardRecorded)
            m_unheard.clear();
    } else if (method == "turn/completed"_L1) {
        m_endedTurnId = params["turn"_L1]["id"_L1].toString(m_turnId);
        // Codex may already have promised the answers a turn of their own.
        if (m_unheard.isEmpty() || m_endedTurnId == m_turnId)
            m_end = endOf(params["turn"_L1]);
    }
}

void CodexSession::askInPassing(const QJsonObject& item) {
    const auto form = codex::passingQuestions(item);
    ++m_openQuestions;
    ask(item["id"_L1].toString(), form, [this, form](const Verdict& verdict) {
        --m_openQuestions;
        if (verdict.allowed())
            sendAnswers(codex::answersAsText(form, verdict));
        else if (verdict.decision == protocol::Decision::Denied)
            finishIfDone();
    });
}

Task<> CodexSession::sendAnswers(QString answers) {
    // Until Codex has taken them, the end of its last turn may still be on its way, and must not end Cere's.
    ++m_openQuestions;
    m_unheard = m_end ? QString{} : answers;
    m_isUnheardRecorded = false;
    const auto started = co_await startTurn({textInput(answers)});
    --m_openQuestions;
    if (!started)
        finishTurn(TurnEnd::failed(started.error().message));
    else if (m_turnId == m_endedTurnId)
        finishIfDone();
    else
        m_end.reset();
}

TurnEnd CodexSession::endOf(const QJsonValue& turn) const {
    const auto error = turn["error"_L1];
    if (turn["status"_L1] == "completed"_L1)
        return {};
    if (turn["status"_L1] == "interrupted"_L1)
        return {.state = State::Interrupted, .detail = u"Codex interrupted the turn."_s};
    if (error["codexErrorInfo"_L1] == "unauthorized"_L1)
        return TurnEnd::failed(signedOutMessage());
    return TurnEnd::failed(u"Codex failed: "_s + error["message"_L1].toString(u"it gave no reason."_s));
}

void CodexSession::finishIfDone() {
    if (m_end && m_end->state == State::Completed && m_openQuestions == 0 && !m_unheard.isEmpty()) {
        sendAnswers(m_unheard);
    } else if (m_end &&
               (m_end->state == State::Interrupted || (m_openQuestions == 0 && !m_progress.hasWorkLeft()))) {
        const auto end = *m_end;
        m_end.reset();
        finishTurn(end);
    }
}

} // namespace cere
