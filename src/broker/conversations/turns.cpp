#include "broker/conversations/turns.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/providers/providers.h"
#include "protocol/web.h"

namespace cere {
namespace {

constexpr qsizetype titleLength = 80;

QString titleFrom(const QString& message) {
    const auto firstLine = message.trimmed().left(titleLength * 4).section(u'\n', 0, 0);
    return text::elided(text::withoutControls(firstLine).simplified(), titleLength);
}

} // namespace

Result<void> Turns::checkIdle(const QString& conversation) const {
    if (!m_running.contains(conversation))
        return {};
    return fail(
        ErrorCode::Conflict,
        u"That conversation is still working. Wait for it, or end its turn with Stop or `cere stop %1`."_s
            .arg(conversation));
}

Task<Result<protocol::Message>> Turns::send(protocol::SendParams params,
                                            QList<protocol::Attachment> attachments,
                                            std::function<void(sql::Connection&)> alsoStore,
                                            std::optional<Restraint> restraint) {
    const auto& text = params.text.value;
    const auto record = m_records.conversations.find(params.conversation);
    const auto provider = record ? m_providers.find(record->summary.provider) : fail(record.error());
    if (!provider)
        co_return fail(provider.error());
    if (text::isBlank(text) && attachments.isEmpty())
        co_return fail(ErrorCode::InvalidParams, u"The message is empty."_s);
    const bool searchesWeb = params.searchWeb.value_or(false);
    if (searchesWeb && (text::isBlank(text) || text.simplified().size() > protocol::webQueryLimit)) {
        co_return fail(
            ErrorCode::InvalidParams,
            u"A message that searches the web needs 1 to %1 characters."_s.arg(protocol::webQueryLimit));
    }
    const auto id = record->summary.id;
    if (const auto idle = checkIdle(id); !idle)
        co_return fail(idle.error());

    m_running.insert(id, {.searchesWeb = searchesWeb, .restraint = restraint});
    const auto message = m_records.transcripts.stamp(
        {.conversation = id, .role = protocol::Role::User, .text = text, .attachments = attachments});
    const auto begin = [&, now = m_records.conversations.nextTimestamp()](ConversationRecord& changed) {
        auto& summary = changed.summary;
        summary.title =
            summary.title.isEmpty() ? titleFrom(text + u'\n' + attachments.value(0).name) : summary.title;
        summary.unread = summary.archived = false;
        summary.state = protocol::State::Working;
        summary.activity = protocol::Activity::Thinking;
        summary.updatedAt = now;
    };
    auto begun = *record;
    begin(begun);
    Result<void> stored;
    if (!begun.summary.temporary) {
        stored =
            co_await m_records.autosave.saveNow([begun, message, alsoStore](sql::Connection& connection) {
                tables::save(connection, begun);
                tables::save(connection, message);
                if (alsoStore)
                    alsoStore(connection);
            });
    }
    if (!stored) {
        m_running.take(id).ended.resolve(true);
        co_return fail(stored.error().code, stored.error().message + " The message was not sent."_L1);
    }

    const auto conversation = m_records.conversations.update(id, begin);
    m_records.transcripts.add(message);
    run(*provider,
        {.conversation = conversation,
         .memo = record->memo,
         .text = text,
         .literal = params.literal.value_or(false)},
        message);
    co_return message;
}

Task<> Turns::run(Provider* provider, TurnRequest request, protocol::Message message) {
    const auto id = request.conversation.id;
    const auto stop = m_running[id].stop.get_token();
    auto aids = m_aids;
    if (restraintOn(id))
        aids.sources.removeIf([](const ContextSource* source) { return source->traits().desktopOnly; });
    Turn turn{m_records, aids, request.conversation, message, stop};
    co_await sleepFor(
        0ms); // The sender hears that its message is stored before anything that follows from it.

    TurnEnd end;
    if (!stop.stop_requested()) {
        m_running[id].sink = &turn;
        end = co_await turn.run(provider, std::move(request));
        m_running[id].sink = nullptr;
    }
    bool confirmed = true;
    if (stop.stop_requested()) {
        confirmed = co_await provider->release(id);
        end = {.state = protocol::State::Stopped,
               .detail = m_quitting ? u"Cere quit during this turn."_s : QString{}};
        if (!confirmed)
            end.detail = u"Cere could not confirm that everything this turn started has ended."_s;
    }

    const auto conclude = [state = turn.finish(end),
                           now = m_records.conversations.nextTimestamp()](ConversationRecord& record) {
        record.summary.state = state;
        record.summary.activity = protocol::Activity::None;
        record.summary.updatedAt = now;
        record.summary.unread = state != protocol::State::Stopped && record.summary.parent.isEmpty();
    };
    emit ending(id);
    // Whoever hears that a turn has ended may rely on its being stored. If it cannot be, that is a raised
    // problem.
    auto concluded = *m_records.conversations.find(id);
    conclude(concluded);
    co_await m_records.autosave.saveNow(
        [concluded](sql::Connection& connection) { tables::save(connection, concluded); });
    const auto ended = m_running.take(id).ended;
    emit finished(m_records.conversations.update(id, conclude), message);
    ended.resolve(confirmed);
}

Task<bool> Turns::stopAndWait(QString conversation) {
    auto running = m_running[conversation];
    running.stop.request_stop();
    co_return co_await running.ended;
}

Task<Result<protocol::StopReply>> Turns::stop(protocol::ConversationRef ref) {
    const auto record = m_records.conversations.find(ref.conversation);
    if (!record)
        co_return fail(record.error());
    const auto id = record->summary.id;
    if (m_running.contains(id))
        co_return protocol::StopReply{.confirmed = co_await stopAndWait(id)};
    const auto provider = m_providers.find(record->summary.provider);
    co_return protocol::StopReply{.confirmed = !provider || co_await (*provider)->release(id)};
}

Task<bool> Turns::stopAll() {
    m_quitting = true;
    std::vector<Task<bool>> stops;
    for (const auto& id : running())
        stops.push_back(stopAndWait(id));
    return allSucceed(std::move(stops));
}

} // namespace cere
