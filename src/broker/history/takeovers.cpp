#include "broker/history/takeovers.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/providers/agents/workfolder.h"
#include "broker/providers/providers.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::Conversation;
using protocol::Message;

constexpr qsizetype importedDetailLimit = qsizetype{64} * 1024;

QString asTitle(const QString& text) {
    return text::elided(text::withoutControls(text.left(400)).simplified(), 80);
}

} // namespace

Result<Provider*> Takeovers::keeperOfHistory(const QString& name) const {
    const auto provider = m_providers.find(name);
    if (provider && (*provider)->history() == nullptr)
        return fail(
            ErrorCode::InvalidParams,
            u"Cere can list, import and fork only the histories of Codex and Claude Code, not of %1."_s.arg(
                (*provider)->identity().name));
    return provider;
}

QHash<QString, QString> Takeovers::takenOver(Provider& provider) const {
    QHash<QString, QString> taken;
    m_records.conversations.visit([&, id = provider.identity().id](const Conversation& conversation) {
        if (conversation.provider == id)
            taken.insert(provider.history()->idIn(m_records.conversations.find(conversation.id)->memo),
                         conversation.id);
        return true;
    });
    taken.remove({});
    return taken;
}

Result<void> Takeovers::checkNotTaken(Provider& provider, const QString& id) const {
    const auto holder = takenOver(provider).value(id);
    if (holder.isEmpty())
        return {};
    return fail(ErrorCode::Conflict, u"Cere already has that conversation, as %1."_s.arg(holder));
}

Task<Result<QList<protocol::PastConversation>>> Takeovers::list(protocol::HistoryParams params) {
    const auto provider = keeperOfHistory(params.provider.value);
    if (!provider)
        co_return fail(provider.error());
    auto past = co_await (*provider)->history()->list(params.limit ? params.limit->value : 1000);
    if (!past)
        co_return past;
    const auto taken = takenOver(**provider);
    for (auto& each : *past) {
        each.title = asTitle(each.title);
        each.conversation = taken.value(each.id);
    }
    co_return past;
}

Task<Result<Conversation>> Takeovers::takeOver(protocol::ImportParams params) {
    const auto provider = keeperOfHistory(params.provider.value);
    const auto wanted = params.id.value.trimmed().toLower();
    if (const auto free = provider ? checkNotTaken(**provider, wanted) : fail(provider.error()); !free)
        co_return fail(free.error());
    const auto [id, name, kind] = (*provider)->identity();
    if (!params.stopped.value_or(false))
        co_return fail(
            ErrorCode::InvalidParams,
            u"Two programs must not write one history. Exit that conversation in %1, and confirm that it has stopped."_s
                .arg(name));

    const auto past = co_await (*provider)->history()->read(wanted);
    // Another client may have imported it meanwhile.
    if (const auto free = past ? checkNotTaken(**provider, past->summary.id) : fail(past.error()); !free)
        co_return fail(free.error());
    const QFileInfo project{past->summary.project};
    if (!project.isAbsolute() || !project.isDir())
        co_return fail(
            ErrorCode::NotFound,
            u"Its project folder %1 is gone. Put it back to go on with it."_s.arg(past->summary.project));
    if (!params.trust.value_or(false)) {
        co_return fail(ErrorCode::NeedsTrust,
                       u"%1 loads the configuration that it finds in %2, which can run commands. "
                       "It needs your trust in that folder."_s.arg(name, project.canonicalFilePath()));
    }
    co_return co_await adopt(
        {.title = asTitle(past->summary.title), .provider = id, .project = project.canonicalFilePath()},
        past->memo, past->messages);
}

Task<Result<Conversation>> Takeovers::fork(protocol::ConversationRef ref) {
    const auto record = m_records.conversations.find(ref.conversation);
    const auto provider = record ? keeperOfHistory(record->summary.provider) : fail(record.error());
    if (const auto idle = provider ? m_turns.checkIdle(record->summary.id) : fail(provider.error()); !idle)
        co_return fail(idle.error());
    const auto& source = record->summary;
    if (record->memo.contains(worktreeKey))
        co_return fail(ErrorCode::Conflict,
                       u"A conversation in a worktree cannot be forked: both would work there."_s);
    if ((*provider)->history()->idIn(record->memo).isEmpty()) {
        co_return fail(ErrorCode::Conflict,
                       source.temporary
                           ? u"A temporary conversation has no saved history to fork."_s
                           : u"There is no history to fork until this conversation has had a turn."_s);
    }

    const auto memo = co_await (*provider)->history()->fork(record->memo);
    const auto messages = memo ? co_await wholeTranscript(source.id) : fail(memo.error());
    if (!messages)
        co_return fail(messages.error());
    if (const auto now = m_records.conversations.find(source.id);
        !now || now->summary.updatedAt != source.updatedAt)
        co_return fail(ErrorCode::Conflict,
                       u"The conversation changed while it was being forked. Try again."_s);
    co_return co_await adopt({.title = asTitle(u"Fork of "_s + source.title),
                              .provider = source.provider,
                              .project = source.project,
                              .model = source.model,
                              .effort = source.effort,
                              .readOnly = source.readOnly,
                              .tools = source.tools},
                             *memo, *messages);
}

Task<Result<QList<Message>>> Takeovers::wholeTranscript(QString conversation) {
    QList<Message> newestFirst;
    for (std::optional<qint64> before;; before = newestFirst.last().id) {
        const auto page = co_await m_records.transcripts.page(conversation, before, 1000);
        if (!page)
            co_return fail(page.error());
        std::ranges::reverse_copy(page->messages, std::back_inserter(newestFirst));
        if (!page->more)
            co_return QList<Message>{newestFirst.rbegin(), newestFirst.rend()};
    }
}

Task<Result<Conversation>> Takeovers::adopt(Conversation summary, QJsonObject memo, QList<Message> messages) {
    summary.state = protocol::State::Completed;
    const auto id = m_records.conversations.add(summary).id;
    const auto adopted =
        m_records.conversations.update(id, [&](ConversationRecord& record) { record.memo = memo; });
    QList<Message> copies;
    for (const auto& message : std::as_const(messages)) {
        if (message.text.isEmpty())
            continue;
        // Attachments stay with the conversation that owns their files. The agent's history has their
        // content.
        copies.append(
            m_records.transcripts.stamp({.conversation = id,
                                         .role = message.role,
                                         .text = message.text,
                                         .state = message.state,
                                         .detail = text::abridged(message.detail, importedDetailLimit)}));
        if (message.createdAt > 0)
            copies.last().createdAt = message.createdAt;
    }
    const auto stored = co_await m_records.autosave.saveNow([copies](sql::Connection& connection) {
        for (const auto& copy : copies)
            tables::save(connection, copy);
    });
    if (stored)
        co_return adopted;
    co_await m_records.conversations.remove(id);
    co_return fail(stored.error());
}

void serve(rpc::Server& server, Takeovers& takeovers) {
    server.add(protocol::listHistory, std::bind_front(&Takeovers::list, &takeovers));
    server.add(protocol::importConversation, std::bind_front(&Takeovers::takeOver, &takeovers));
    server.add(protocol::forkConversation, std::bind_front(&Takeovers::fork, &takeovers));
}

} // namespace cere
