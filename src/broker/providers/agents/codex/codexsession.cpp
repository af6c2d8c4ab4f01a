#include "broker/providers/agents/codex/codexsession.h"

#include "broker/providers/agents/codex/codexitems.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"

namespace cere {
namespace {

using protocol::Readiness;
using protocol::State;

constexpr int methodNotFound = -32601;
constexpr int modelPageLimit = 20;

QString keyOf(const QJsonValue& id) {
    return id.toVariant().toString();
}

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
    protocol::ModelInfo model{.id = id, .label = entry["displayName"_L1].toString(id)};
    for (const QJsonValue effort : entry["supportedReasoningEfforts"_L1].toArray())
        model.efforts.append(effort["reasoningEffort"_L1].toString());
    return model;
}

} // namespace

QStringList CodexSession::launchOptions(const protocol::Conversation& conversation) const {
    return AgentSession::launchOptions(conversation)
           << QVariant{settings().get(settings::codexEditsFreely)}.toString();
}

Task<AgentSession::Reply> CodexSession::call(QString method, QJsonObject params) {
    const auto id = ++m_lastCallId;
    return exchange(QString::number(id),
                    {{"id", id}, {"method", std::move(method)}, {"params", std::move(params)}});
}

Task<Result<QString>> CodexSession::connectServer(Launch launch) {
    launch.arguments = {u"app-server"_s};
    if (const auto started = startProcess(launch); !started)
        co_return fail(started.error());
    const QJsonObject client{{"name", "cere"}, {"title", "Cere"}, {"version", CERE_VERSION}};
    const QJsonObject capabilities{{"experimentalApi", true}};
    if (const auto greeted =
            co_await call(u"initialize"_s, {{"clientInfo", client}, {"capabilities", capabilities}});
        !greeted)
        co_return fail(greeted.error());
    send({{"method", "initialized"}});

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
    const auto account = co_await connectServer(std::move(launch));
    if (!account) {
        const bool signedOut = account.error().code == ErrorCode::Forbidden;
        co_return {.readiness = signedOut ? Readiness::SignedOut : Readiness::Broken,
                   .problem = account.error().message};
    }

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

Task<Result<void>> CodexSession::open(Launch launch, TurnRequest request) {
    m_project = request.conversation.project;
    if (const auto account = co_await connectServer(std::move(launch)); !account)
        co_return fail(account.error());
    const auto opened = co_await openThread(std::move(request));
    if (!opened)
        co_return fail(opened.error());
    m_threadId = (*opened)["thread"_L1]["id"_L1].toString();
    if (sink() != nullptr)
        sink()->remember(u"thread"_s, m_threadId);
    co_return {};
}

Task<AgentSession::Reply> CodexSession::openThread(TurnRequest request) {
    // Trust given here is for this thread. Without it, Codex would write it into the user's configuration.
    const QJsonObject projects{{m_project, QJsonObject{{"trust_level", "trusted"}}}};
    QJsonObject options{
        {"cwd", m_project},
        {"sandbox", settings().get(settings::codexEditsFreely) ? "workspace-write" : "read-only"},
        {"approvalPolicy", "on-request"},
        {"approvalsReviewer", "user"},
        {"config", QJsonObject{{"projects", projects}}}};
    if (!request.conversation.model.isEmpty())
        options.insert("model"_L1, request.conversation.model);

    if (const auto thread = request.memo["thread"_L1].toString(); !thread.isEmpty()) {
        auto resume = options;
        resume.insert("threadId"_L1, thread);
        resume.insert("excludeTurns"_L1, true);
        const auto resumed = co_await call(u"thread/resume"_s, resume);
        if (resumed || !resumed.error().message.contains("no rollout found"_L1))
            co_return resumed;
        if (sink() != nullptr)
            sink()->notice(u"Codex no longer has this conversation's history, so it starts afresh."_s);
    }
    co_return co_await call(u"thread/start"_s, options);
}

Task<Result<void>> CodexSession::prompt(TurnRequest request) {
    m_turnId.clear();
    m_streamedItems.clear();
    QJsonObject params{{"threadId", m_threadId},
                       {"input", QJsonArray{QJsonObject{{"type", "text"}, {"text", request.text}}}}};
    if (!request.conversation.effort.isEmpty())
        params.insert("effort"_L1, request.conversation.effort);
    const auto started = co_await call(u"turn/start"_s, params);
    if (!started)
        co_return fail(started.error());
    m_turnId = (*started)["turn"_L1]["id"_L1].toString();
    co_return {};
}

void CodexSession::interrupt() {
    if (!m_turnId.isEmpty())
        call(u"turn/interrupt"_s, {{"threadId", m_threadId}, {"turnId", m_turnId}});
}

void CodexSession::handle(const QJsonObject& frame) {
    // The server numbers its requests from 0 too, so only the presence of a method tells them from replies.
    const auto id = frame["id"_L1];
    const auto method = frame["method"_L1].toString();
    if (!method.isEmpty() && id.isUndefined())
        handleNotification(method, frame["params"_L1].toObject());
    else if (!method.isEmpty())
        handleRequest(id, method, frame["params"_L1].toObject());
    else if (const auto error = frame["error"_L1]; error.isObject())
        settle(keyOf(id),
               fail(ErrorCode::Unavailable, u"Codex refused: "_s + error["message"_L1].toString()));
    else
        settle(keyOf(id), frame["result"_L1].toObject());
}

void CodexSession::handleRequest(const QJsonValue& id, const QString& method, const QJsonObject& params) {
    const auto item = m_openItems.value(params["itemId"_L1].toString());
    const auto answer = [this, id](bool allowed) {
        send({{"id", id}, {"result", QJsonObject{{"decision", allowed ? "accept" : "decline"}}}});
    };
    const bool isCommand = method == "item/commandExecution/requestApproval"_L1;
    if (!isCommand && method != "item/fileChange/requestApproval"_L1) {
        noteRefusal(method);
        send({{"id", id},
              {"error",
               QJsonObject{{"code", methodNotFound}, {"message", "Cere does not support this request."}}}});
    } else if (const auto request =
                   (isCommand ? codex::commandApproval : codex::fileApproval)(params, item, m_project)) {
        ask(keyOf(id), *request, answer);
    } else {
        noteRefusal(u"an approval that does not show what it would do"_s);
        answer(false);
    }
}

void CodexSession::handleNotification(const QString& method, const QJsonObject& params) {
    const auto item = params["item"_L1].toObject();
    if (method == "item/started"_L1)
        m_openItems.insert(item["id"_L1].toString(), item);
    else if (method == "item/completed"_L1)
        m_openItems.remove(item["id"_L1].toString());

    if (sink() == nullptr)
        return;
    if (method == "serverRequest/resolved"_L1)
        sink()->withdraw(keyOf(params["requestId"_L1]));
    else if (params["threadId"_L1].toString(m_threadId) == m_threadId) // Subagents have threads of their own.
        reportProgress(method, params);
}

void CodexSession::reportProgress(const QString& method, const QJsonObject& params) {
    const auto item = params["item"_L1].toObject();
    if (method == "item/agentMessage/delta"_L1) {
        m_streamedItems.insert(params["itemId"_L1].toString());
        sink()->say(params["delta"_L1].toString());
    } else if (method == "item/started"_L1) {
        if (const auto summary = codex::toolSummary(item, m_project); !summary.isEmpty())
            sink()->beginTool(item["id"_L1].toString(), summary);
        else if (item["type"_L1] == "reasoning"_L1)
            sink()->think({});
    } else if (method == "item/completed"_L1) {
        completeItem(item);
    } else if (method == "error"_L1 && params["willRetry"_L1].toBool()) {
        sink()->notice(u"Codex is trying again: "_s + params["error"_L1]["message"_L1].toString());
    } else if (method == "turn/completed"_L1) {
        completeTurn(params["turn"_L1].toObject());
    }
}

void CodexSession::completeItem(const QJsonObject& item) {
    const auto id = item["id"_L1].toString();
    if (item["type"_L1] == "agentMessage"_L1 || item["type"_L1] == "plan"_L1) {
        if (!m_streamedItems.remove(id))
            sink()->say(item["text"_L1].toString());
        sink()->endReply();
    } else if (const auto summary = codex::toolSummary(item, m_project); !summary.isEmpty()) {
        sink()->beginTool(id, summary);
        sink()->endTool(id, codex::toolState(item), codex::toolOutput(item, m_project));
    }
}

void CodexSession::completeTurn(const QJsonObject& turn) {
    m_openItems.clear();
    const auto status = turn["status"_L1].toString();
    const auto error = turn["error"_L1];
    if (status == "completed"_L1)
        finishTurn({});
    else if (status == "interrupted"_L1)
        finishTurn({.state = State::Interrupted, .detail = u"Codex interrupted the turn."_s});
    else if (error["codexErrorInfo"_L1] == "unauthorized"_L1)
        finishTurn(TurnEnd::failed(signedOutMessage()));
    else
        finishTurn(
            TurnEnd::failed(u"Codex failed: "_s + error["message"_L1].toString(u"it gave no reason."_s)));
}

} // namespace cere
