#include "broker/conversations/turn.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/permissions/approvals.h"

namespace cere {
namespace {

using protocol::Activity;
using protocol::Role;
using protocol::State;

/// The agent's own history has the whole of a tool's output.
constexpr qsizetype toolTextLimit = qsizetype{64} * 1024;
constexpr qint64 historyPageSize = 100;

} // namespace

Turn::Turn(const TurnRecords& records, protocol::Conversation conversation, QList<ContextSource*> sources)
    : m_records(records), m_conversation(std::move(conversation)), m_sources(std::move(sources)) {}

qint64 Turn::addMessage(Role role, const QString& text, State state) {
    closeReply(State::Completed);
    const auto message = m_records.transcripts.stamp(
        {.conversation = m_conversation.id, .role = role, .text = text, .state = state});
    m_records.transcripts.add(message);
    return message.id;
}

void Turn::closeReply(State state, const QString& detail) {
    if (const auto reply = std::exchange(m_reply, std::nullopt))
        m_records.transcripts.end(*reply, state, detail);
}

void Turn::say(const QString& text) {
    if (text.isEmpty())
        return;
    if (std::exchange(m_replyEnded, false) || !m_reply)
        m_reply = addMessage(Role::Assistant, {}, State::Working);
    m_hasReplied = true;
    m_records.transcripts.append(*m_reply, text);
    show(Activity::Replying);
}

void Turn::notice(const QString& text) {
    // A notice in mid-sentence must not split the reply.
    const auto reply = std::exchange(m_reply, std::nullopt);
    addMessage(Role::Notice, text::abridged(text, toolTextLimit), State::Completed);
    m_reply = reply;
}

void Turn::beginTool(const QString& key, const QString& summary) {
    if (!m_tools.contains(key))
        m_tools.insert(key, addMessage(Role::Tool, text::abridged(summary, toolTextLimit), State::Working));
    show(Activity::UsingTools);
}

void Turn::endTool(const QString& key, State state, const QString& output) {
    if (m_tools.contains(key))
        m_records.transcripts.end(m_tools.take(key), state, text::abridged(output, toolTextLimit));
    if (m_tools.isEmpty())
        show(Activity::Thinking);
}

Task<protocol::Decision> Turn::ask(QString key, ApprovalRequest request) {
    if (m_activity == Activity::Stopping)
        co_return protocol::Decision::Withdrawn;
    const auto [id, decision] =
        m_records.approvals.request({.conversation = m_conversation.id,
                                     .kind = request.kind,
                                     .summary = request.summary,
                                     .reason = request.reason,
                                     .detail = request.detail,
                                     .provider = m_conversation.provider,
                                     .title = m_records.conversations.find(m_conversation.id)->summary.title,
                                     .project = m_conversation.project});
    m_approvals.insert(key, id);
    publishState();
    const auto decided = co_await decision; // `finish()` withdraws it, so this turn is still here.
    m_approvals.remove(key, id);
    publishState();
    co_return decided;
}

void Turn::withdraw(const QString& key) {
    for (const auto& id : m_approvals.values(key))
        m_records.approvals.withdraw(id);
}

void Turn::withdrawAll() {
    for (const auto& id : m_approvals.values())
        m_records.approvals.withdraw(id);
}

void Turn::remember(const QString& key, const QJsonValue& value) {
    m_records.conversations.update(m_conversation.id,
                                   [&](ConversationRecord& record) { record.memo.insert(key, value); });
    m_records.autosave
        .saveNow(); // Without it, a crash would cut the conversation off from its agent's history.
}

void Turn::useModel(const QString& model) {
    m_records.conversations.update(m_conversation.id,
                                   [&](ConversationRecord& record) { record.summary.model = model; });
}

Task<Result<protocol::MessagePage>> Turn::history(std::optional<qint64> before) {
    return m_records.transcripts.page(m_conversation.id, before, historyPageSize);
}

Task<QList<Context>> Turn::context(QString message) {
    std::vector<Promise<Context>> offers;
    for (auto* source : std::as_const(m_sources))
        offers.push_back(within(ContextSource::deadline, source->contextFor(m_conversation, message), {}));
    QList<Context> gathered;
    for (const auto& offer : offers) {
        if (const auto context = co_await offer; !context.text.isEmpty())
            gathered.append(context);
    }
    co_return gathered;
}

void Turn::show(Activity activity) {
    if (m_activity != Activity::Stopping && std::exchange(m_activity, activity) != activity)
        publishState();
}

void Turn::publishState() {
    m_records.conversations.update(m_conversation.id, [this](ConversationRecord& record) {
        record.summary.state = m_approvals.isEmpty() ? State::Working : State::Waiting;
        record.summary.activity = m_activity;
    });
}

void Turn::beginStopping() {
    show(Activity::Stopping);
    withdrawAll();
}

State Turn::finish(TurnEnd end) {
    withdrawAll();
    if (end.state == State::Failed && m_hasReplied)
        end.state = State::Incomplete;
    for (const auto tool : std::exchange(m_tools, {}))
        m_records.transcripts.end(tool, end.state == State::Stopped ? State::Stopped : State::Interrupted,
                                  {});
    if (!m_reply && end.state != State::Completed)
        m_reply = addMessage(Role::Assistant, {}, State::Working);
    closeReply(end.state, text::abridged(end.detail, toolTextLimit));
    return end.state;
}

} // namespace cere
