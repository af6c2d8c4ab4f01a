#include "broker/memory/recorder.h"

#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/memory/collectors.h"
#include "broker/memory/memorytools.h"
#include "broker/memory/store/proposals.h"
#include "broker/memory/store/supplies.h"
#include "protocol/citations.h"

namespace cere::memory {
namespace {

using protocol::Message;
using protocol::Role;
using protocol::SourceRole;

constexpr qsizetype mostToolsOfTurn = 10;

/// Nothing for thoughts, notices, tools that failed, and memory's own tools.
std::optional<Observation> observationOf(const protocol::Conversation& conversation, const Message& message,
                                         qint64 turn) {
    const bool counts = message.role == Role::User || message.role == Role::Assistant ||
                        (message.role == Role::Tool && message.state == protocol::State::Completed &&
                         !isMemoryTool(message.text));
    if (!counts)
        return std::nullopt;
    // A delegated task is a model's text, though it stands in the user's place.
    const bool isByUser = message.role == Role::User && conversation.parent.isEmpty();
    return Observation{.role = isByUser                     ? SourceRole::User
                               : message.role == Role::Tool ? SourceRole::Tool
                                                            : SourceRole::Assistant,
                       .text = message.text,
                       .speaker = conversation.provider,
                       .time = message.createdAt,
                       .turn = turn,
                       .message = message.id};
}

/// The tools come last, so that a question and its answer are neighbours.
QList<Observation> observationsOf(const protocol::Conversation& conversation, const QList<Message>& turn) {
    QList<Observation> said;
    QList<Observation> done;
    for (const auto& message : turn) {
        if (const auto observation = observationOf(conversation, message, turn.first().id))
            (observation->role == SourceRole::Tool ? done : said).append(*observation);
    }
    return said + done.last(std::min(done.size(), mostToolsOfTurn));
}

} // namespace

Task<std::function<Result<void>(Store&)>> Recorder::readTurn(protocol::Conversation conversation,
                                                             Message asked) {
    QList<Message> turn;
    for (bool more = true; more && (turn.isEmpty() || turn.first().id > asked.id);) {
        const auto page = co_await m_transcripts.page(
            conversation.id, turn.isEmpty() ? std::nullopt : std::optional{turn.first().id}, 20);
        if (!page)
            co_return [error = page.error()](Store&) { return fail(error); };
        turn = page->messages + turn;
        more = page->more;
    }
    // The next turn may have begun.
    turn.removeIf([&](const Message& each) { return each.id < asked.id; });
    turn.erase(std::ranges::find_if(
                   turn, [&](const Message& each) { return each.role == Role::User && each.id > asked.id; }),
               turn.end());

    QStringList cited;
    for (const auto& message : std::as_const(turn))
        cited += message.role == Role::Assistant ? citations::idsIn(message.text) : QStringList{};
    const bool captures = conversation.state == protocol::State::Completed &&
                          asked.createdAt > m_forgottenAt.value(conversation.project);
    co_return
        [conversation, cited, first = asked.id, last = turn.isEmpty() ? asked.id : turn.last().id,
         observations = captures ? observationsOf(conversation, turn) : QList<Observation>{}](Store& store) {
            recordTurnEnd(store.db, conversation.project, {.conversation = conversation.id, .message = first},
                          last, cited);
            return observations.isEmpty()
                       ? Result<void>{}
                       : capture(store.db, conversation.project, conversation.id, observations);
        };
}

Task<> Recorder::record(protocol::Conversation conversation, Message asked) {
    if (!m_vault.isEnabled() || conversation.temporary)
        co_return;
    const auto stored = co_await m_vault.writeWhenReady(readTurn(conversation, asked));
    m_problem = stored ? QString{} : stored.error().message;
    if (const auto place = co_await collectPlace(&m_settings, &m_telemetry, conversation.project)) {
        co_await m_vault.write<void>([id = conversation.id, seen = *place](Store& store) {
            notePlace(store.db, id, seen);
            return Result<void>{};
        });
    }
}

Task<Result<protocol::MemoryCount>> Recorder::propose(protocol::ReplyRef ref) {
    const auto enabled = m_vault.checkEnabled();
    const auto record = enabled ? m_conversations.find(ref.conversation) : fail(enabled.error());
    if (!record)
        co_return fail(record.error());
    const auto conversation = record->summary;
    if (conversation.temporary)
        co_return fail(ErrorCode::Forbidden, u"Nothing of a temporary conversation is remembered."_s);
    const auto page =
        co_await m_transcripts.page(conversation.id, std::min(ref.message, evermore - 1) + 1, 1);
    if (!page)
        co_return fail(page.error());
    const auto message = page->messages.value(0);
    const auto observation = observationOf(conversation, message, message.id);
    if (message.id != ref.message || message.id == 0 || !observation || protocol::isBusy(message.state))
        co_return fail(ErrorCode::NotFound, u"That conversation has no such finished message."_s);
    co_return co_await m_vault.write<protocol::MemoryCount>(
        [conversation, said = *observation](Store& store) {
            const auto captured = capture(store.db, conversation.project, conversation.id, {said});
            return captured ? proposeFrom(store.db, conversation.id, said.message) : fail(captured.error());
        });
}

} // namespace cere::memory
