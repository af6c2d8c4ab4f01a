#include "broker/providers/agents/claude/claudeprogress.h"

#include "broker/providers/agents/claude/claudetools.h"

namespace cere {
namespace {

qint64 inputTokensIn(const QJsonValue& usage) {
    return usage["input_tokens"_L1].toInteger() + usage["cache_read_input_tokens"_L1].toInteger() +
           usage["cache_creation_input_tokens"_L1].toInteger();
}

} // namespace

void ClaudeProgress::report(const QJsonObject& frame, TurnSink& sink) {
    const auto type = frame["type"_L1].toString();
    if (type == "system"_L1)
        reportSystem(frame, sink);
    else if (frame["parent_tool_use_id"_L1].isString())
        return; // A subagent's words are not the reply.
    else if (type == "stream_event"_L1)
        reportDelta(frame["event"_L1]["delta"_L1], sink);
    else if (type == "assistant"_L1)
        reportAssistant(frame, sink);
    else if (type == "user"_L1)
        reportToolResults(frame, sink);
    else if (type == "result"_L1)
        countTokens(frame, sink);
}

void ClaudeProgress::reportDelta(const QJsonValue& delta, TurnSink& sink) {
    if (delta["type"_L1] == "text_delta"_L1) {
        m_blockWasStreamed = true;
        sink.say(delta["text"_L1].toString());
    } else if (delta["type"_L1] == "thinking_delta"_L1) {
        sink.think(delta["thinking"_L1].toString());
    }
}

void ClaudeProgress::reportAssistant(const QJsonObject& frame, TurnSink& sink) {
    // An API failure comes as a made-up reply, and then again in the result.
    if (const auto error = frame["error"_L1]; error.isString()) {
        m_signedOut = error == "authentication_failed"_L1;
        return;
    }
    const auto message = frame["message"_L1];
    m_model = message["model"_L1].toString();
    m_context = inputTokensIn(message["usage"_L1]) + message["usage"_L1]["output_tokens"_L1].toInteger();
    for (const QJsonValue block : message["content"_L1].toArray()) {
        const auto tool = block["name"_L1].toString();
        if (block["type"_L1] == "text"_L1) {
            if (!std::exchange(m_blockWasStreamed, false))
                sink.say(block["text"_L1].toString());
            sink.endReply();
        } else if (block["type"_L1] == "tool_use"_L1 && !claude::showsItself(tool)) {
            sink.beginTool(block["id"_L1].toString(),
                           claude::toolSummary(tool, block["input"_L1].toObject(), m_project));
        }
    }
}

void ClaudeProgress::reportToolResults(const QJsonObject& frame, TurnSink& sink) {
    using protocol::State;
    for (const QJsonValue block : frame["message"_L1]["content"_L1].toArray()) {
        if (block["type"_L1] != "tool_result"_L1)
            continue;
        const auto id = block["tool_use_id"_L1].toString();
        const auto ran = block["is_error"_L1].toBool() ? State::Failed : State::Completed;
        sink.endTool(id, m_deniedTools.remove(id) ? State::Denied : ran,
                     claude::resultText(block["content"_L1]));
    }
}

void ClaudeProgress::reportSystem(const QJsonObject& frame, TurnSink& sink) {
    using protocol::State;
    const auto subtype = frame["subtype"_L1].toString();
    const auto key = frame["task_id"_L1].toString();
    const auto description = frame["description"_L1].toString();
    if (subtype == "api_retry"_L1) {
        sink.notice(u"Claude Code is trying again after an error (%1)."_s.arg(frame["error"_L1].toString()));
    } else if (subtype == "compact_boundary"_L1) {
        m_context = frame["compact_metadata"_L1]["post_tokens"_L1].toInteger();
        sink.notice(u"The context was compacted."_s);
    } else if (subtype == "task_started"_L1) {
        // A command in the foreground already has its line.
        if (frame["task_type"_L1] != "local_bash"_L1 || frame["is_backgrounded"_L1].toBool())
            sink.beginSubagent(key, description);
    } else if (subtype == "background_tasks_changed"_L1) {
        for (const QJsonValue running : frame["tasks"_L1].toArray())
            sink.beginSubagent(running["task_id"_L1].toString(), running["description"_L1].toString());
    } else if (subtype == "task_progress"_L1) {
        sink.reportSubagent(key, frame["summary"_L1].toString(description.isEmpty()
                                                                  ? frame["last_tool_name"_L1].toString()
                                                                  : description));
    } else if (subtype == "task_notification"_L1) {
        sink.endSubagent(key,
                         json::enumNamed<State>(frame["status"_L1].toString()).value_or(State::Interrupted),
                         frame["summary"_L1].toString());
    }
}

void ClaudeProgress::countTokens(const QJsonObject& result, TurnSink& sink) const {
    const auto models = result["modelUsage"_L1].toObject();
    qint64 limit = 0;
    // A model's key may have a suffix that its messages lack, such as "[1m]".
    for (auto model = models.begin(); model != models.end(); ++model) {
        if (model.key().startsWith(m_model))
            limit = model->toObject().value("contextWindow"_L1).toInteger();
    }
    sink.countTokens({.input = inputTokensIn(result["usage"_L1]),
                      .output = result["usage"_L1]["output_tokens"_L1].toInteger(),
                      .context = m_context,
                      .contextLimit = limit});
}

} // namespace cere
