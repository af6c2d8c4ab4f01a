#include "broker/providers/agents/codex/codexprogress.h"

#include "broker/providers/agents/codex/codexitems.h"

namespace cere {

using protocol::State;

void CodexProgress::report(const QString& method, const QJsonObject& params, TurnSink& sink) {
    const auto thread = params["threadId"_L1].toString(m_thread);
    m_begun = m_begun || method == "turn/started"_L1;
    if (method == "thread/tokenUsage/updated"_L1)
        countTokens(thread, params["tokenUsage"_L1], sink);
    else if (thread == m_thread)
        reportOwn(method, params, sink);
    else
        reportChild(thread, method, params, sink);
    if (method == "item/completed"_L1)
        nameChildren(params["item"_L1].toObject(), sink);
}

bool CodexProgress::hasWorkLeft() const {
    return !m_commands.isEmpty() || std::ranges::any_of(m_children, &Child::running);
}

void CodexProgress::reportOwn(const QString& method, const QJsonObject& params, TurnSink& sink) {
    const auto item = params["item"_L1].toObject();
    const auto id = item["id"_L1].toString();
    if (method == "item/agentMessage/delta"_L1) {
        m_streamedItems.insert(params["itemId"_L1].toString());
        sink.say(params["delta"_L1].toString());
    } else if (method == "item/reasoning/summaryTextDelta"_L1 || method == "item/reasoning/textDelta"_L1) {
        sink.think(params["delta"_L1].toString());
    } else if (method == "item/reasoning/summaryPartAdded"_L1) {
        sink.think(u"\n\n"_s);
    } else if (method == "item/started"_L1) {
        const auto summary = codex::toolSummary(item, m_project);
        if (!summary.isEmpty())
            sink.beginTool(id, summary);
        if (item["type"_L1] == "commandExecution"_L1)
            m_commands.insert(id, summary);
        else if (item["type"_L1] == "reasoning"_L1)
            sink.think({});
    } else if (method == "item/completed"_L1) {
        completeItem(item, sink);
    } else if (method == "error"_L1 && params["willRetry"_L1].toBool()) {
        sink.notice(u"Codex is trying again: "_s + params["error"_L1]["message"_L1].toString());
    } else if (method == "turn/completed"_L1) {
        if (params["turn"_L1]["status"_L1] != "completed"_L1)
            m_commands.clear();
        for (const auto& [key, command] : m_commands.asKeyValueRange()) {
            sink.endTool(key, State::Completed, u"It goes on in the background."_s);
            sink.beginSubagent(key, command);
        }
    }
}

void CodexProgress::completeItem(const QJsonObject& item, TurnSink& sink) {
    const auto id = item["id"_L1].toString();
    if (item["type"_L1] == "agentMessage"_L1 || item["type"_L1] == "plan"_L1) {
        if (!m_streamedItems.remove(id))
            sink.say(item["text"_L1].toString());
        sink.endReply();
    } else if (item["type"_L1] == "contextCompaction"_L1) {
        sink.notice(u"The context was compacted."_s);
    } else if (const auto summary = codex::toolSummary(item, m_project); !summary.isEmpty()) {
        if (!m_commands.remove(id))
            sink.beginTool(id, summary);
        sink.endTool(id, codex::toolState(item), codex::toolOutput(item, m_project));
        sink.endSubagent(id, codex::toolState(item), codex::toolOutput(item, m_project));
    }
}

void CodexProgress::nameChildren(const QJsonObject& item, TurnSink& sink) {
    QStringList threads;
    if (item["type"_L1] == "subAgentActivity"_L1 &&
        (item["kind"_L1] == "started"_L1 || m_children.contains(item["agentThreadId"_L1].toString())))
        threads = {item["agentThreadId"_L1].toString()};
    else if (item["type"_L1] == "collabAgentToolCall"_L1 && item["tool"_L1] == "spawnAgent"_L1)
        threads = item["receiverThreadIds"_L1].toVariant().toStringList();
    for (const auto& thread : threads) {
        auto& child = m_children[thread];
        if (child.task.isEmpty())
            child.task = item["prompt"_L1].toString(
                item["agentPath"_L1].toString().section(u'/', -1).replace(u'_', u' '));
        if (child.running)
            sink.beginSubagent(thread, child.task);
    }
}

void CodexProgress::reportChild(const QString& thread, const QString& method, const QJsonObject& params,
                                TurnSink& sink) {
    const auto item = params["item"_L1].toObject();
    if (method == "turn/started"_L1)
        m_children[thread].running = true;
    if (!m_children.contains(thread) || !m_children[thread].running)
        return;
    auto& child = m_children[thread];
    const auto show = [&] { sink.beginSubagent(thread, child.task.isEmpty() ? u"Subagent"_s : child.task); };
    if (const auto summary = codex::toolSummary(item, m_project);
        method == "item/started"_L1 && !summary.isEmpty()) {
        show();
        sink.reportSubagent(thread, summary);
    } else if (method == "item/completed"_L1 && item["type"_L1] == "agentMessage"_L1) {
        show();
        child.lastWords = item["text"_L1].toString();
        sink.reportSubagent(thread, child.lastWords);
    } else if (method == "turn/started"_L1 && !child.task.isEmpty()) {
        show();
    } else if (method == "turn/completed"_L1) {
        show();
        const auto turn = params["turn"_L1];
        child.running = false;
        sink.endSubagent(thread, json::enumNamed<State>(turn["status"_L1].toString()).value_or(State::Failed),
                         turn["error"_L1]["message"_L1].toString(child.lastWords));
    }
}

void CodexProgress::countTokens(const QString& thread, const QJsonValue& usage, TurnSink& sink) {
    const auto total = usage["total"_L1]["totalTokens"_L1].toInteger();
    if (std::exchange(m_countedTokens[thread], total) == total || !m_begun)
        return;
    const auto last = usage["last"_L1];
    const bool isOwn = thread == m_thread;
    sink.countTokens({.input = last["inputTokens"_L1].toInteger(),
                      .output = last["outputTokens"_L1].toInteger(),
                      .context = isOwn ? last["totalTokens"_L1].toInteger() : 0,
                      .contextLimit = isOwn ? usage["modelContextWindow"_L1].toInteger() : 0});
}

} // namespace cere
