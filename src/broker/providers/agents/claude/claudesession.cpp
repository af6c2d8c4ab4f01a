#include "broker/providers/agents/claude/claudesession.h"

#include "broker/providers/agents/claude/claudetools.h"

namespace cere {
namespace {

using protocol::Readiness;
using protocol::State;

bool isSignedOut(const QJsonValue& account) {
    return account["tokenSource"_L1] == "none"_L1 &&
           account["apiKeySource"_L1].toString(u"none"_s) == "none"_L1 &&
           account["apiProvider"_L1].toString(u"firstParty"_s) == "firstParty"_L1;
}

QString billingOf(const QJsonValue& account) {
    if (const auto cloud = account["apiProvider"_L1].toString(u"firstParty"_s); cloud != "firstParty"_L1)
        return cloud;
    if (const auto key = account["apiKeySource"_L1].toString(u"none"_s); key != "none"_L1)
        return u"API key from "_s + key;
    return account["subscriptionType"_L1].toString(u"Claude account"_s);
}

QStringList optionsFor(const TurnRequest& request) {
    // With a snapshot, a resumed conversation would keep its first personality.
    QStringList options{u"--system-prompt-snapshot"_s, u"off"_s};
    const auto forked =
        request.memo["session"_L1].toString().isEmpty() ? request.memo["fork"_L1] : QJsonValue{};
    const std::array chosen{
        std::pair{u"--model"_s, request.conversation.model},
        std::pair{u"--effort"_s, request.conversation.effort},
        std::pair{u"--resume"_s, forked["of"_L1].toString(request.memo["session"_L1].toString())},
        std::pair{u"--resume-session-at"_s, forked["at"_L1].toString()},
        // Cere asks about its own tools itself.
        std::pair{u"--allowedTools"_s, request.mcp ? u"mcp__cere"_s : QString{}}};
    for (const auto& [option, value] : chosen) {
        if (!value.isEmpty())
            options << option << value;
    }
    if (forked.isObject())
        options << u"--fork-session"_s;
    if (request.conversation.temporary)
        options << u"--no-session-persistence"_s;
    // `--restricted` alone keeps Write and Edit.
    if (request.access == Access::ReadOnly)
        options << u"--restricted --strict-mcp-config --tools Read,Glob,Grep,AskUserQuestion"_s.split(u' ');
    return options;
}

QJsonObject textBlock(const QString& text) {
    return {{"type", "text"}, {"text", text}};
}

QJsonObject userFrame(const QJsonArray& content, bool literal) {
    QJsonObject frame{{"type", "user"},
                      {"message", QJsonObject{{"role", "user"}, {"content", content}}},
                      {"parent_tool_use_id", QJsonValue::Null}};
    // Otherwise `@path` in the text attaches any file with no approval, and a `/command` runs.
    if (literal)
        frame.insert("client_composed"_L1, true);
    return frame;
}

} // namespace

ClaudeSession::ClaudeSession(const AgentSpec& spec, const Settings& settings) : AgentSession(spec, settings) {
    for (auto* wait : {&m_wakeUpWait, &m_steerWait}) {
        wait->setSingleShot(true);
        wait->callOnTimeout(this, &ClaudeSession::finishIfDone);
    }
}

QStringList ClaudeSession::launchOptions(const AgentTurn& turn) const {
    return AgentSession::launchOptions(turn) << turn.instructions;
}

Task<AgentSession::Reply> ClaudeSession::control(const QString& subtype, QJsonObject request) {
    const auto id = u"cere-%1"_s.arg(++m_lastRequestId);
    request.insert("subtype"_L1, subtype);
    return exchange(id, {{"type", "control_request"}, {"request_id", id}, {"request", request}});
}

Task<AgentSession::Reply> ClaudeSession::connectProcess(Launch launch, QStringList options,
                                                        QJsonObject greeting) {
    launch.arguments =
        u"-p --input-format stream-json --output-format stream-json --verbose "
        "--include-partial-messages --permission-prompt-tool stdio --permission-mode manual"_s.split(u' ') +
        options;
    launch.environment.insert(u"CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS"_s, u"1"_s);
    if (const auto started = startProcess(launch); !started)
        co_return fail(started.error());
    const auto reply = co_await control(u"initialize"_s, greeting);
    m_commands = reply.value_or(QJsonObject{}).value("commands"_L1).toArray();
    co_return reply;
}

Task<protocol::ProviderStatus> ClaudeSession::inspect(Launch launch) {
    // A check should run none of the user's hooks or MCP servers, and leave no history.
    const QStringList quiet{u"--no-session-persistence"_s,
                            u"--strict-mcp-config"_s,
                            u"--setting-sources"_s,
                            u"user"_s,
                            u"--settings"_s,
                            uR"({"disableAllHooks":true})"_s};
    const auto greeting = co_await connectProcess(std::move(launch), quiet, {});
    if (!greeting)
        co_return statusFor(greeting.error());
    const auto account = (*greeting)["account"_L1];
    if (isSignedOut(account))
        co_return {.readiness = Readiness::SignedOut, .problem = signedOutMessage()};

    protocol::ProviderStatus status{
        .readiness = Readiness::Ready, .account = billingOf(account), .defaultModel = u"default"_s};
    for (const QJsonValue entry : (*greeting)["models"_L1].toArray()) {
        const auto id = entry["value"_L1].toString();
        status.models.append({.id = id,
                              .label = entry["displayName"_L1].toString(id),
                              .efforts = entry["supportedEffortLevels"_L1].toVariant().toStringList()});
    }
    co_return status;
}

Task<Result<AgentSession::Opened>> ClaudeSession::open(Launch launch, AgentTurn turn) {
    const auto& request = turn.request;
    m_project = request.conversation.project;
    m_temporary = request.conversation.temporary;
    const auto options = optionsFor(request);
    auto ready =
        co_await connectProcess(std::move(launch), options, {{"appendSystemPrompt", turn.instructions}});
    if (m_historyMissing)
        co_return fail(ErrorCode::NotFound,
                       u"Claude Code no longer has this conversation's history. Send the message again, "
                       "and it gets the end of the transcript instead."_s);
    // Over the pipe, so that the token is in no argument list.
    if (ready && request.mcp)
        ready = co_await control(u"mcp_set_servers"_s,
                                 {{"servers", QJsonObject{{"cere", request.mcp->toJson()}}}});
    if (!ready)
        co_return fail(ready.error());
    co_return options.contains("--resume"_L1) ? Opened::WithHistory : Opened::Afresh;
}

Task<Result<void>> ClaudeSession::prompt(AgentTurn turn) {
    m_lastResult.reset();
    m_progress = ClaudeProgress{m_project};
    QJsonArray content;
    const auto preface = prefaceOf(turn);
    if (!preface.isEmpty())
        content.append(textBlock(preface));
    for (const auto& image : std::as_const(turn.images)) {
        const QJsonObject source{{"type", "base64"}, {"media_type", image.mime}, {"data", image.base64()}};
        content.append(QJsonObject{{"type", "image"}, {"source", source}});
    }
    if (!turn.request.text.isEmpty())
        content.append(textBlock(turn.request.text));
    send(userFrame(content, turn.request.literal || !preface.isEmpty()));
    co_return {};
}

Task<Result<void>> ClaudeSession::steer(QString text, bool literal) {
    if (sink() == nullptr || (!m_busy && !m_hasBackgroundWork))
        co_return fail(cannotSteer());
    m_steerWait.start(1s);
    send(userFrame({textBlock(text)}, literal));
    co_return {};
}

Task<QList<protocol::Completion>> ClaudeSession::commands() {
    QList<protocol::Completion> listed;
    for (const QJsonValue command : std::as_const(m_commands))
        listed.append({.text = u'/' + command["name"_L1].toString(),
                       .description = command["description"_L1].toString().left(200).simplified()});
    co_return listed;
}

void ClaudeSession::reportQuota(const QJsonValue& limit) {
    auto window = limit["rateLimitType"_L1].toString(u"Plan"_s);
    protocol::Quota quota{.provider = spec().id,
                          .window = window.replace("five_hour"_L1, "5 hours"_L1)
                                        .replace("seven_day"_L1, "7 days"_L1)
                                        .replace(u'_', u' '),
                          .resetsAt = limit["resetsAt"_L1].toInteger() * 1000};
    if (limit["status"_L1] == "rejected"_L1 || limit["utilization"_L1].isDouble())
        quota.usedPercent = qRound64(limit["utilization"_L1].toDouble(1) * 100);
    emit quotaReported(quota);
}

/// Background commands end with the process, which follows.
void ClaudeSession::interrupt() {
    m_hasBackgroundWork = false;
    m_wakeUpWait.start(100ms);
    control(u"interrupt"_s);
}

void ClaudeSession::handle(const QJsonObject& frame) {
    const auto type = frame["type"_L1].toString();
    if (type == "control_response"_L1) {
        const auto response = frame["response"_L1];
        const bool refused = response["subtype"_L1] == "error"_L1;
        settle(response["request_id"_L1].toString(),
               refused ? fail(ErrorCode::Unavailable,
                              u"Claude Code refused: "_s + response["error"_L1].toString())
                       : Reply{response["response"_L1].toObject()});
    } else if (type == "control_request"_L1) {
        handleControlRequest(frame["request_id"_L1].toString(), frame["request"_L1].toObject());
    } else if (type == "rate_limit_event"_L1) {
        reportQuota(frame["rate_limit_info"_L1]);
    } else if (sink() == nullptr) {
        return;
    } else if (type == "control_cancel_request"_L1) {
        sink()->withdraw(frame["request_id"_L1].toString());
    } else {
        m_progress.report(frame, *sink());
        if (type == "system"_L1)
            handleSystem(frame);
        else if (type == "result"_L1 && !frame["parent_tool_use_id"_L1].isString())
            handleResult(frame);
    }
}

void ClaudeSession::handleControlRequest(const QString& id, const QJsonObject& request) {
    const auto subtype = request["subtype"_L1].toString();
    if (subtype == "can_use_tool"_L1) {
        askAboutTool(id, request);
    } else if (subtype == "elicitation"_L1) {
        elicit(id,
               {.server = request["mcp_server_name"_L1].toString(),
                .mode = request["mode"_L1].toString(),
                .message = request["message"_L1].toString(),
                .schema = request["requested_schema"_L1].toObject(),
                .url = request["url"_L1].toString()},
               [this, id](const QJsonObject& result) { answerControl(id, result); });
    } else {
        noteRefusal(subtype);
        const QJsonObject refusal{
            {"subtype", "error"}, {"request_id", id}, {"error", "Cere does not support this request."}};
        send({{"type", "control_response"}, {"response", refusal}});
    }
}

void ClaudeSession::askAboutTool(const QString& id, const QJsonObject& request) {
    const auto input = request["input"_L1].toObject();
    const auto shown = claude::approvalFor(request["tool_name"_L1].toString(), input, m_project);
    ask(id, shown,
        [this, id, input, shown, toolUse = request["tool_use_id"_L1].toString()](const Verdict& verdict) {
            if (!verdict.allowed())
                m_progress.noteDenied(toolUse);
            answerControl(id, claude::permissionResult(input, shown, verdict));
        });
}

void ClaudeSession::answerControl(const QString& id, const QJsonObject& response) {
    send({{"type", "control_response"},
          {"response", QJsonObject{{"subtype", "success"}, {"request_id", id}, {"response", response}}}});
}

void ClaudeSession::handleSystem(const QJsonObject& frame) {
    const auto subtype = frame["subtype"_L1].toString();
    if (subtype == "init"_L1 && !m_temporary && !frame["parent_tool_use_id"_L1].isString()) {
        sink()->remember(u"session"_s, frame["session_id"_L1]);
    } else if (subtype == "session_state_changed"_L1) {
        m_busy = frame["state"_L1] != "idle"_L1;
        finishIfDone();
    } else if (subtype == "background_tasks_changed"_L1) {
        m_hasBackgroundWork = !frame["tasks"_L1].toArray().isEmpty();
        m_wakeUpWait.start(1s);
    }
}

void ClaudeSession::handleResult(const QJsonObject& frame) {
    if (frame["startup_failure_reason"_L1] == "resume_target_not_found"_L1) {
        m_historyMissing = true;
        sink()->remember(u"session"_s, QString{});
        sink()->remember(u"fork"_s, QJsonValue::Null);
        return;
    }
    const auto said = frame["result"_L1].toString(frame["errors"_L1].toVariant().toStringList().join(u' '));
    // A failure also has the subtype "success", so only `is_error` tells.
    if (frame["is_error"_L1].toBool())
        m_lastResult =
            TurnEnd::failed(m_progress.sawSignOut() ? signedOutMessage() : u"Claude Code failed: "_s + said);
    else if (frame["stop_reason"_L1] == "max_tokens"_L1)
        m_lastResult =
            TurnEnd{.state = State::Incomplete, .detail = u"The reply reached the model's output limit."_s};
    else
        m_lastResult = TurnEnd{};
    finishIfDone();
}

void ClaudeSession::finishIfDone() {
    if (m_lastResult && !m_busy && !m_hasBackgroundWork && !m_steerWait.isActive())
        finishTurn(*m_lastResult);
}

} // namespace cere
