#include "broker/conversations/queues.h"

#include "base/text.h"
#include "broker/conversations/attachmentfiles.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/outbox.h"
#include "broker/conversations/turns.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::Queue;
using protocol::QueuedMessage;

constexpr qsizetype queueLimit = 100;
constexpr qsizetype queueTextLimit = 4'000'000;

QHash<QString, Queue> storedQueues(sql::Connection& connection) {
    QHash<QString, Queue> queues;
    connection.visit("SELECT id, conversation, literal, text, search_web FROM queued ORDER BY id", {},
                     [&](const sql::Row& row) {
                         queues[row.text(1)].messages.append({.id = row.integer(0),
                                                              .text = row.text(3),
                                                              .literal = row.integer(2) != 0,
                                                              .searchWeb = row.integer(4) != 0});
                         return true;
                     });
    for (auto queue = queues.begin(); queue != queues.end(); ++queue) {
        const auto held = attachments::held(connection, queue.key(), -queue->messages.last().id, -1);
        for (auto& message : queue->messages)
            message.attachments = held.value(-message.id);
        queue->conversation = queue.key();
        queue->held = true;
        queue->reason = u"Cere was restarted."_s;
    }
    return queues;
}

bool hasRoomFor(const Queue& queue, const QString& text) {
    auto size = text.size();
    for (const auto& message : queue.messages)
        size += message.text.size();
    return queue.messages.size() < queueLimit && size <= queueTextLimit;
}

} // namespace

Queues::Queues(sql::Database& database, const Conversations& conversations, Turns& turns, Outbox& outbox)
    : m_database(database), m_conversations(conversations), m_turns(turns), m_outbox(outbox) {
    connect(&turns, &Turns::finished, this, [this](const protocol::Conversation& ended) {
        if (m_queues.contains(ended.id))
            follow(ended);
    });
    connect(&conversations, &Conversations::removed, this,
            [this](const protocol::ConversationRef& ref) { m_queues.remove(ref.conversation); });
}

Result<void> Queues::load() {
    const auto stored = m_database.runNow(&storedQueues);
    if (!stored)
        return fail(stored.error());
    m_queues = *stored;
    for (const auto& queue : std::as_const(m_queues))
        m_lastId = std::max(m_lastId, queue.messages.last().id);
    return {};
}

Result<Queue> Queues::get(const protocol::ConversationRef& ref) const {
    const auto record = m_conversations.find(ref.conversation);
    if (!record)
        return fail(record.error());
    return m_queues.value(record->summary.id, {.conversation = record->summary.id});
}

void Queues::update(const QString& conversation, const std::function<void(Queue&)>& change) {
    auto queue = get({.conversation = conversation});
    if (!queue)
        return;
    change(*queue);
    if (queue->messages.isEmpty()) {
        *queue = {.conversation = conversation};
        m_queues.remove(conversation);
    } else {
        m_queues[conversation] = *queue;
    }
    emit changed(*queue);
}

Task<Result<void>> Queues::store(QString conversation, std::function<void(sql::Connection&)> job) {
    if (m_conversations.isTemporary(conversation))
        co_return {};
    co_return co_await m_database.write(job);
}

Task<Result<void>> Queues::add(protocol::SendParams params) {
    const auto queue = get({.conversation = params.conversation});
    if (!queue)
        co_return fail(queue.error());
    if (!hasRoomFor(*queue, params.text.value))
        co_return fail(ErrorCode::Conflict,
                       u"The queue is full. Wait for it, or remove a message from it."_s);
    const auto attached = co_await m_outbox.gather(params);
    if (!attached)
        co_return fail(attached.error());
    if (text::isBlank(params.text.value) && attached->isEmpty())
        co_return fail(ErrorCode::InvalidParams, u"The message is empty."_s);

    const auto id = queue->conversation;
    const QueuedMessage message{.id = ++m_lastId,
                                .text = params.text.value,
                                .literal = params.literal.value_or(false),
                                .attachments = *attached,
                                .searchWeb = params.searchWeb.value_or(false)};
    const auto record = m_conversations.find(id);
    const auto stored = co_await store(id, [id, message, record](sql::Connection& connection) {
        // A conversation that was made a moment ago may not have been saved yet.
        if (record && connection.integer("SELECT count(*) FROM conversations WHERE id = ?", {id}) == 0)
            tables::save(connection, *record);
        connection.execute(
            "INSERT INTO queued VALUES (?, ?, ?, ?, ?)",
            {message.id, id, qint64{message.literal}, message.text, qint64{message.searchWeb}});
        attachments::hold(connection, id, -message.id, message.attachments);
    });
    if (!stored) {
        m_outbox.abandon(params, *attached);
        co_return stored;
    }
    update(id, [&](Queue& changed) { changed.messages.append(message); });
    advance(id);
    co_return {};
}

Task<Result<void>> Queues::edit(protocol::EditQueuedParams params) {
    const auto queue = get({.conversation = params.conversation});
    if (!queue)
        co_return fail(queue.error());
    const auto found = std::ranges::find(queue->messages, params.id, &QueuedMessage::id);
    if (found == queue->messages.end())
        co_return fail(ErrorCode::NotFound,
                       u"That message is no longer in the queue. It may have been sent."_s);
    if (params.text && text::isBlank(params.text->value) && found->attachments.isEmpty())
        params.text.reset();

    // Memory first, so that the old text cannot be sent while the disk is busy.
    const auto id = queue->conversation;
    update(id, [&, position = found - queue->messages.begin()](Queue& changed) {
        if (params.text)
            changed.messages[position].text = params.text->value;
        else
            changed.messages.remove(position);
    });
    const auto stored = co_await store(id, [id, params](sql::Connection& connection) {
        if (params.text) {
            connection.execute("UPDATE queued SET text = ? WHERE id = ?", {params.text->value, params.id});
            return;
        }
        connection.execute("DELETE FROM queued WHERE id = ?", {params.id});
        connection.execute("DELETE FROM attachments WHERE conversation = ? AND holder = ?", {id, -params.id});
    });
    co_return stored && !params.text ? co_await m_database.run(&attachments::sweep) : stored;
}

Result<void> Queues::hold(const protocol::HoldQueueParams& params) {
    const auto queue = get({.conversation = params.conversation});
    if (!queue)
        return fail(queue.error());
    update(queue->conversation, [&](Queue& changed) {
        changed.held = params.held;
        changed.reason.clear();
    });
    advance(queue->conversation);
    return {};
}

void Queues::follow(const protocol::Conversation& ended) {
    if (ended.state == protocol::State::Completed) {
        advance(ended.id);
        return;
    }
    update(ended.id, [](Queue& queue) {
        queue.held = true;
        queue.reason = u"The last turn did not complete."_s;
    });
}

Task<> Queues::advance(QString conversation) {
    co_await sleepFor(0ms); // Everyone hears of one turn's end before the next begins.
    const auto queue = m_queues.value(conversation);
    if (queue.messages.isEmpty() || queue.held || !m_turns.checkIdle(conversation) || m_turns.isQuitting())
        co_return;
    const auto next = queue.messages.first();
    update(conversation, [](Queue& changed) { changed.messages.removeFirst(); });
    // It leaves the stored queue as it enters the transcript, so no crash can send it twice.
    const auto sent = co_await m_turns.send({.conversation = conversation,
                                             .text = {next.text},
                                             .literal = next.literal,
                                             .searchWeb = next.searchWeb},
                                            next.attachments, [id = next.id](sql::Connection& connection) {
                                                connection.execute("DELETE FROM queued WHERE id = ?", {id});
                                            });
    if (sent)
        co_return;
    update(conversation, [&](Queue& changed) {
        changed.messages.prepend(next);
        changed.held = true;
        changed.reason = sent.error().message;
    });
}

void Queues::scrub(const QString& passage, const QString& replacement) {
    for (auto& queue : m_queues) {
        for (auto& message : queue.messages)
            message.text.replace(passage, replacement);
    }
}

void serve(rpc::Server& server, Queues& queues) {
    server.add(protocol::getQueue, std::bind_front(&Queues::get, &queues));
    server.add(protocol::queueMessage, std::bind_front(&Queues::add, &queues));
    server.add(protocol::editQueued, std::bind_front(&Queues::edit, &queues));
    server.add(protocol::holdQueue, std::bind_front(&Queues::hold, &queues));
    server.forward(protocol::queueChanged, &queues, &Queues::changed);
}

} // namespace cere
