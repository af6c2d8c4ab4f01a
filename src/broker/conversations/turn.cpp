#include "broker/conversations/turn.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/rounds.h"
#include "broker/conversations/transcripts.h"
#include "broker/permissions/approvals.h"

namespace cere {
namespace {

using protocol::Activity;
using protocol::Role;
using protocol::State;

/// The agent's own history has the whole of a tool's output.
constexpr qsizetype toolTextLimit = qsizetype{64} * 1024;
constexpr qsizetype progressLimit = 400;
constexpr qint64 historyPageSize = 100;

} // namespace

Turn::Turn(const TurnRecords& records, TurnAids aids, protocol::Conversation conversation,
           protocol::Message message, std::stop_token stop)
    : m_records(records),
      m_aids(std::move(aids)),
      m_conversation(std::move(conversation)),
      m_message(std::move(message)),
      m_stop(std::move(stop)),
      m_lastMessage(m_message.id) {}

Task<TurnEnd> Turn::run(Provider* provider, TurnRequest request) {
    auto* host = m_aids.tools;
    request.attachments = m_message.attachments;
    if (m_conversation.readOnly)
        request.access = Access::ReadOnly;
    else if (host != nullptr && host->bypasses(m_conversation))
        request.access = Access::Bypass;
    if (host != nullptr && provider->identity().kind == protocol::ProviderKind::Agent)
        request.mcp = host->serverFor(m_conversation);

    auto running = provider->run(std::move(request), this, m_stop);
    const std::stop_callback onStop{m_stop, [this] {
                                        show(Activity::Stopping);
                                        withdrawAll();
                                    }};
    const auto end = co_await running;
    if (host != nullptr)
        co_await host->settle(m_conversation, m_stop);
    co_return end;
}

qint64 Turn::addAside(Role role, const QString& text, State state) {
    const auto message = m_records.transcripts.stamp(
        {.conversation = m_conversation.id, .role = role, .text = storable(text), .state = state});
    m_records.transcripts.add(message);
    return m_lastMessage = message.id;
}

qint64 Turn::addMessage(Role role, const QString& text, State state) {
    closeReasoning();
    closeReply(State::Completed);
    return addAside(role, text, state);
}

void Turn::closeReply(State state, const QString& detail) {
    if (const auto reply = std::exchange(m_reply, std::nullopt)) {
        if (!m_heldReply.isEmpty())
            m_records.transcripts.append(*reply, m_private.masked(std::exchange(m_heldReply, {})));
        m_records.transcripts.end(*reply, state, detail);
    }
}

void Turn::closeReasoning() {
    if (const auto reasoning = std::exchange(m_reasoning, std::nullopt)) {
        if (!m_heldReasoning.isEmpty())
            m_records.transcripts.append(*reasoning, m_private.masked(std::exchange(m_heldReasoning, {})));
        m_records.transcripts.end(*reasoning, State::Completed, {});
    }
}

QString Turn::storable(const QString& text) const {
    return text::abridged(m_private.masked(text), toolTextLimit);
}

void Turn::say(const QString& text) {
    if (text.isEmpty())
        return;
    closeReasoning();
    if (std::exchange(m_replyEnded, false) || !m_reply)
        m_reply = addMessage(Role::Assistant, {}, State::Working);
    m_hasReplied = true;
    m_records.transcripts.append(*m_reply, m_private.masked(text, m_heldReply));
    show(Activity::Replying);
}

void Turn::think(const QString& text) {
    show(Activity::Thinking);
    if (!m_reasoning && text::isBlank(text))
        return;
    // A thought in mid-sentence must not split the reply.
    if (!m_reasoning)
        m_reasoning = addAside(Role::Reasoning, {}, State::Working);
    if (!text.isEmpty())
        m_records.transcripts.append(*m_reasoning, m_private.masked(text, m_heldReasoning));
}

void Turn::notice(const QString& text) {
    addAside(Role::Notice, text, State::Completed);
}

void Turn::countTokens(const protocol::Usage& usage) {
    m_records.conversations.update(m_conversation.id, [&](ConversationRecord& record) {
        auto& total = record.summary.usage;
        total.input += usage.input;
        total.output += usage.output;
        total.context = usage.context > 0 ? usage.context : total.context;
        total.contextLimit = usage.contextLimit > 0 ? usage.contextLimit : total.contextLimit;
    });
}

void Turn::beginTool(const QString& key, const QString& summary) {
    if (!m_tools.contains(key))
        m_tools.insert(key, addMessage(Role::Tool, summary, State::Working));
    show(Activity::UsingTools);
}

void Turn::endTool(const QString& key, State state, const QString& output) {
    if (m_tools.contains(key))
        m_records.transcripts.end(m_tools.take(key), state, storable(output));
    if (m_tools.isEmpty())
        show(Activity::Thinking);
}

void Turn::beginSubagent(const QString& key, const QString& task) {
    if (m_subagents.contains(key))
        return;
    m_subagents.insert(key, addAside(Role::Subagent, task, State::Working));
    publishState();
}

void Turn::reportSubagent(const QString& key, const QString& progress) {
    if (m_subagents.contains(key))
        m_records.transcripts.progress(m_subagents[key],
                                       text::elided(m_private.masked(progress), progressLimit));
}

void Turn::endSubagent(const QString& key, State state, const QString& result) {
    if (!m_subagents.contains(key))
        return;
    m_records.transcripts.end(m_subagents.take(key), state, storable(result));
    publishState();
}

Task<Verdict> Turn::ask(QString key, ApprovalRequest request) {
    if (m_stop.stop_requested())
        co_return {};
    const auto [id, pending] =
        m_records.approvals.request({.conversation = m_conversation.id,
                                     .kind = request.kind,
                                     .summary = request.summary,
                                     .reason = request.reason,
                                     .detail = request.detail,
                                     .provider = m_conversation.provider,
                                     .title = m_records.conversations.find(m_conversation.id)->summary.title,
                                     .project = m_conversation.project,
                                     .questions = request.questions,
                                     .image = request.image});
    m_approvals.insert(key, id);
    publishState();
    const auto verdict = co_await pending; // `finish()` withdraws it, so this turn is still here.
    m_approvals.remove(key, id);
    if (request.kind == protocol::ApprovalKind::Question &&
        verdict.decision != protocol::Decision::Withdrawn) {
        const auto record = m_private.note(request, verdict);
        const auto line = addMessage(
            Role::Tool,
            u"Asked: "_s + (request.summary.isEmpty() ? record.section(u'\n', 0, 0) : request.summary),
            State::Working);
        m_records.transcripts.end(line, verdict.allowed() ? State::Completed : State::Denied,
                                  storable(record));
    }
    publishState();
    co_return verdict;
}

bool Turn::isWaived(const ApprovalRequest& request) {
    return m_aids.tools != nullptr && !m_conversation.readOnly && !m_stop.stop_requested() &&
           !protocol::isForUserAlone(request.kind) && m_aids.tools->waives(m_conversation, request);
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

Task<Result<void>> Turn::keepRound(qint64 position, QJsonObject body) {
    return m_records.rounds.keep(m_conversation, position,
                                 {.turn = m_message.id, .through = m_lastMessage, .body = std::move(body)});
}

Task<Result<HistoryPage>> Turn::history(std::optional<qint64> before) {
    const auto page = co_await m_records.transcripts.page(m_conversation.id, before, historyPageSize);
    if (!page)
        co_return fail(page.error());
    if (page->messages.isEmpty())
        co_return HistoryPage{};
    const auto rounds = co_await m_records.rounds.between(m_conversation, page->messages.first().id,
                                                          page->messages.last().id);
    if (!rounds)
        co_return fail(rounds.error());
    co_return HistoryPage{.page = *page, .rounds = *rounds};
}

Task<QList<Context>> Turn::context(Destination destination) {
    const ContextRequest request{
        .conversation = m_conversation, .message = m_message, .destination = destination, .stop = m_stop};
    std::vector<Promise<Context>> offers;
    for (auto* source : std::as_const(m_aids.sources)) {
        if (m_gathered.contains(source))
            offers.emplace_back().resolve(m_gathered[source]);
        else
            offers.push_back(within(source->traits().deadline, source->contextFor(request), {}));
    }
    const std::stop_callback onStop{m_stop, [offers] {
                                        for (const auto& offer : offers)
                                            offer.resolveAfter(0ms, {});
                                    }};
    QList<Context> gathered;
    for (qsizetype index = 0; const auto& offer : offers) {
        auto* source = m_aids.sources[index++];
        if (!offer.isResolved())
            show(source->traits().shown);
        const auto context = co_await offer;
        if (!source->traits().renews)
            m_gathered.insert(source, context);
        if (!context.text.isEmpty())
            gathered.append(context);
    }
    show(Activity::Thinking);
    co_return gathered;
}

QList<ToolOffer> Turn::tools(Destination destination) {
    return m_aids.tools != nullptr ? m_aids.tools->toolsFor(m_conversation, destination) : QList<ToolOffer>{};
}

Task<ToolOutcome> Turn::callTool(Destination destination, ToolRequest call) {
    Q_ASSERT(m_aids.tools != nullptr); // Only a tool that was offered is called.
    return m_aids.tools->call(m_conversation, destination, std::move(call), m_stop);
}

void Turn::show(Activity activity) {
    if (m_activity != Activity::Stopping && std::exchange(m_activity, activity) != activity)
        publishState();
}

void Turn::publishState() {
    m_records.conversations.update(m_conversation.id, [this](ConversationRecord& record) {
        record.summary.state = m_approvals.isEmpty() ? State::Working : State::Waiting;
        record.summary.activity = m_activity;
        record.summary.subagents = m_subagents.size();
    });
}

State Turn::finish(TurnEnd end) {
    withdrawAll();
    closeReasoning();
    if (end.state == State::Failed && m_hasReplied)
        end.state = State::Incomplete;
    const auto cutShort = end.state == State::Stopped ? State::Stopped : State::Interrupted;
    for (const auto tool : std::exchange(m_tools, {}))
        m_records.transcripts.end(tool, cutShort, {});
    for (const auto& subagent : m_subagents.keys())
        endSubagent(subagent, cutShort, {});
    if (!m_reply && end.state != State::Completed)
        m_reply = addMessage(Role::Assistant, {}, State::Working);
    closeReply(end.state, storable(end.detail));
    return end.state;
}

} // namespace cere
