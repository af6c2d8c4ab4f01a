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

} // namespace

ClaudeSession::ClaudeSession(const AgentSpec& spec, const Settings& settings) : AgentSession(spec, settings) {
    m_wakeUpWait.setSingleShot(true);
    m_wakeUpWait.setInterval(1s);
    m_wakeUpWait.callOnTimeout(this, &ClaudeSession::finishIfDone);
}

Task<AgentSession::Reply> ClaudeSession::control(const QString& subtype) {
    const auto id = u"cere-%1"_s.arg(++m_lastRequestId);
    return exchange(
        id,
        {{"type", "control_request"}, {"request_id", id}, {"request", QJsonObject{{"subtype", subtype}}}});
}

Task<AgentSession::Reply> ClaudeSession::connectProcess(Launch launch, QStringList options) {
    launch.arguments =
        u"-p --input-format stream-json --output-format stream-json --verbose "
        "--include-partial-messages --permission-prompt-tool stdio --permission-mode manual"_s.split(u' ') +
        options;
    launch.environment.insert(u"CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS"_s, u"1"_s);
    if (const auto started = startProcess(launch); !started)
        co_return fail(started.error());
    co_return co_await control(u"initialize"_s);
}

Task<protocol::ProviderStatus> ClaudeSession::inspect(Launch launch) {
    // A check should run none of the user's hooks or MCP servers, and leave no history.
    const QStringList quiet{u"--no-session-persistence"_s,
                            u"--strict-mcp-config"_s,
                            u"--setting-sources"_s,
                            u"user"_s,
                            u"--settings"_s,
                            uR"({"disableAllHooks":true})"_s};
    const auto greeting = co_await connectProcess(std::move(launch), quiet);
    if (!greeting)
        co_return {.readiness = Readiness::Broken, .problem = greeting.error().message};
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

Task<Result<void>> ClaudeSession::open(Launch launch, TurnRequest request) {
    m_project = request.conversation.project;
    QStringList options;
    const std::array chosen{std::pair{u"--model"_s, request.conversation.model},
                            std::pair{u"--effort"_s, request.conversation.effort},
                            std::pair{u"--resume"_s, request.memo["session"_L1].toString()}};
    for (const auto& [option, value] : chosen) {
        if (!value.isEmpty())
            options << option << value;
    }
    const auto greeting = co_await connectProcess(std::move(launch), options);
    if (m_historyMissing)
        co_return fail(
            ErrorCode::NotFound,
            u"Claude Code no longer has this conversation's history. Send the message again to start afresh."_s);
    if (!greeting)
        co_return fail(greeting.error());
    co_return {};
}

Task<Result<void>> ClaudeSession::prompt(TurnRequest request) {
    m_lastResult.reset();
    m_blockWasStreamed = m_signedOut = false;
    const QJsonArray content{QJsonObject{{"type", "text"}, {"text", request.text}}};
    QJsonObject frame{{"type", "user"},
                      {"message", QJsonObject{{"role", "user"}, {"content", content}}},
                      {"parent_tool_use_id", QJsonValue::Null}};
    // Otherwise `@path` in the text attaches any file with no approval, and a `/command` runs.
    if (request.literal)
        frame.insert("client_composed"_L1, true);
    send(frame);
    co_return {};
}

void ClaudeSession::interrupt() {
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
    } else if (sink() == nullptr || frame["parent_tool_use_id"_L1].isString()) {
        return; // A subagent's words are not the reply.
    } else if (type == "stream_event"_L1) {
        handleStreamEvent(frame["event"_L1].toObject());
    } else if (type == "control_cancel_request"_L1) {
        sink()->withdraw(frame["request_id"_L1].toString());
    } else if (type == "system"_L1) {
        handleSystem(frame);
    } else if (type == "assistant"_L1) {
        handleAssistant(frame);
    } else if (type == "user"_L1) {
        handleToolResults(frame);
    } else if (type == "result"_L1) {
        handleResult(frame);
    }
}

void ClaudeSession::handleControlRequest(const QString& id, const QJsonObject& request) {
    const auto subtype = request["subtype"_L1].toString();
    if (subtype != "can_use_tool"_L1) {
        noteRefusal(subtype);
        answerControl(id, {{"subtype", "error"}, {"error", "Cere does not support this request."}});
        return;
    }

    const auto tool = request["tool_name"_L1].toString();
    const auto input = request["input"_L1].toObject();
    const auto decide = [this, id, input,
                         toolUse = request["tool_use_id"_L1].toString()](bool allowed, const char* refusal) {
        if (!allowed)
            m_deniedTools.insert(toolUse);
        const auto verdict = allowed ? QJsonObject{{"behavior", "allow"}, {"updatedInput", input}}
                                     : QJsonObject{{"behavior", "deny"}, {"message", refusal}};
        answerControl(id, {{"subtype", "success"}, {"response", verdict}});
    };
    if (tool == "AskUserQuestion"_L1) {
        noteRefusal(u"a question form"_s);
        decide(false, "This client has no question forms. Ask in your reply instead.");
        return;
    }
    ask(id, claude::approvalFor(tool, input, m_project),
        [decide](bool allowed) { decide(allowed, "The user denied this."); });
}

void ClaudeSession::answerControl(const QString& id, QJsonObject response) {
    response.insert("request_id"_L1, id);
    send({{"type", "control_response"}, {"response", response}});
}

void ClaudeSession::handleSystem(const QJsonObject& frame) {
    const auto subtype = frame["subtype"_L1].toString();
    if (subtype == "init"_L1) {
        sink()->remember(u"session"_s, frame["session_id"_L1]);
    } else if (subtype == "api_retry"_L1) {
        sink()->notice(
            u"Claude Code is trying again after an error (%1)."_s.arg(frame["error"_L1].toString()));
    } else if (subtype == "session_state_changed"_L1) {
        m_busy = frame["state"_L1] != "idle"_L1;
        finishIfDone();
    } else if (subtype == "background_tasks_changed"_L1) {
        m_hasBackgroundWork = !frame["tasks"_L1].toArray().isEmpty();
        m_wakeUpWait.start();
    }
}

void ClaudeSession::handleStreamEvent(const QJsonObject& event) {
    const auto delta = event["delta"_L1];
    if (delta["type"_L1] == "text_delta"_L1) {
        m_blockWasStreamed = true;
        sink()->say(delta["text"_L1].toString());
    } else if (delta["type"_L1] == "thinking_delta"_L1) {
        sink()->think({});
    }
}

void ClaudeSession::handleAssistant(const QJsonObject& frame) {
    // An API failure comes as a made-up reply, and then again in the result.
    if (const auto error = frame["error"_L1]; error.isString()) {
        m_signedOut = error == "authentication_failed"_L1;
        return;
    }
    for (const QJsonValue block : frame["message"_L1]["content"_L1].toArray()) {
        if (block["type"_L1] == "text"_L1) {
            if (!std::exchange(m_blockWasStreamed, false))
                sink()->say(block["text"_L1].toString());
            sink()->endReply();
        } else if (block["type"_L1] == "tool_use"_L1) {
            sink()->beginTool(
                block["id"_L1].toString(),
                claude::toolSummary(block["name"_L1].toString(), block["input"_L1].toObject(), m_project));
        }
    }
}

void ClaudeSession::handleToolResults(const QJsonObject& frame) {
    for (const QJsonValue block : frame["message"_L1]["content"_L1].toArray()) {
        if (block["type"_L1] != "tool_result"_L1)
            continue;
        const auto id = block["tool_use_id"_L1].toString();
        const auto ran = block["is_error"_L1].toBool() ? State::Failed : State::Completed;
        sink()->endTool(id, m_deniedTools.remove(id) ? State::Denied : ran,
                        claude::resultText(block["content"_L1]));
    }
}

void ClaudeSession::handleResult(const QJsonObject& frame) {
    if (frame["startup_failure_reason"_L1] == "resume_target_not_found"_L1) {
        m_historyMissing = true;
        sink()->remember(u"session"_s, QString{});
        return;
    }
    const auto said = frame["result"_L1].toString(frame["errors"_L1].toVariant().toStringList().join(u' '));
    // A failure also has the subtype "success", so only `is_error` tells.
    if (frame["is_error"_L1].toBool())
        m_lastResult = TurnEnd::failed(m_signedOut ? signedOutMessage() : u"Claude Code failed: "_s + said);
    else if (frame["stop_reason"_L1] == "max_tokens"_L1)
        m_lastResult =
            TurnEnd{.state = State::Incomplete, .detail = u"The reply reached the model's output limit."_s};
    else
        m_lastResult = TurnEnd{};
    finishIfDone();
}

void ClaudeSession::finishIfDone() {
    if (m_lastResult && !m_busy && !m_hasBackgroundWork)
        finishTurn(*m_lastResult);
}

} // namespace cere
