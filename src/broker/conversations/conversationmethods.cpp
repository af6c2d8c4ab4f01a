#include "broker/conversations/conversationmethods.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/folders.h"
#include "broker/conversations/scrubber.h"
#include "broker/conversations/transcripts.h"
#include "broker/providers/providers.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::Conversation;

/// Sets a model or an effort. These become a program's arguments, so neither may look like an option.
Result<void> choose(QString& choice, const std::optional<protocol::Name>& given) {
    const auto name = given ? given->value.trimmed() : choice;
    if (name.startsWith(u'-') || name != text::withoutControls(name))
        return fail(ErrorCode::InvalidParams, u"“%1” is not the name of a model or an effort."_s.arg(name));
    choice = name;
    return {};
}

template <class Params>
Result<void> chooseModel(Conversation& conversation, const Params& params) {
    const auto model = choose(conversation.model, params.model);
    const auto effort = choose(conversation.effort, params.effort);
    conversation.effort = conversation.effort.toLower();
    return model ? effort : model;
}

template <class Params>
Result<void> chooseAccess(Conversation& conversation, const Params& params, const Provider& provider) {
    conversation.tools = params.tools.value_or(conversation.tools);
    conversation.readOnly = params.readOnly.value_or(conversation.readOnly);
    if (conversation.readOnly && !provider.capabilities().readOnly)
        return fail(ErrorCode::InvalidParams, u"%1 has no read-only mode."_s.arg(provider.identity().name));
    return {};
}

} // namespace

Task<Result<Conversation>> ConversationMethods::create(protocol::CreateParams params) {
    const auto project = paths::projectFolder(params.project.value_or(QString{}));
    if (!project)
        co_return fail(project.error());
    const bool trusted = params.trust.value_or(false);
    const auto wanted =
        params.provider ? params.provider->value : co_await m_providers.chooseDefault(trusted);
    const auto provider = wanted ? m_providers.find(*wanted) : fail(wanted.error());
    if (!provider)
        co_return fail(provider.error());

    const auto [id, name, kind] = (*provider)->identity();
    if (kind == protocol::ProviderKind::Agent && project->isEmpty())
        co_return fail(ErrorCode::InvalidParams, u"%1 works in a project. Choose a folder."_s.arg(name));
    if (kind == protocol::ProviderKind::Agent && !trusted && !m_trustIsWaived()) {
        co_return fail(ErrorCode::NeedsTrust,
                       u"%1 loads the configuration that it finds in %2, which can run commands. "
                       "It needs your trust in that folder."_s.arg(name, *project));
    }
    Conversation conversation{
        .provider = id, .project = *project, .temporary = params.temporary.value_or(false)};
    if (conversation.temporary && !(*provider)->capabilities().temporary) {
        co_return fail(
            ErrorCode::InvalidParams,
            u"%1 keeps its own history on the disk, so it cannot hold a temporary conversation."_s.arg(name));
    }
    if (const auto chosen = chooseModel(conversation, params); !chosen)
        co_return fail(chosen.error());
    if (const auto chosen = chooseAccess(conversation, params, **provider); !chosen)
        co_return fail(chosen.error());
    co_return m_records.conversations.add(conversation);
}

Result<Conversation> ConversationMethods::get(const protocol::ConversationRef& ref) const {
    const auto record = m_records.conversations.find(ref.conversation);
    return record ? Result<Conversation>{record->summary} : fail(record.error());
}

Result<QString> ConversationMethods::removable(const QString& id) const {
    const auto conversation = get({.conversation = id});
    auto allowed = conversation ? m_turns.checkIdle(conversation->id) : fail(conversation.error());
    for (const auto& check : m_removalChecks)
        allowed = allowed ? check(conversation->id) : allowed;
    return allowed ? Result<QString>{conversation->id} : fail(allowed.error());
}

Result<Conversation> ConversationMethods::configure(const protocol::ConfigureParams& params) {
    auto conversation = get({.conversation = params.conversation});
    if (!conversation)
        return conversation;
    if (params.model || params.effort || params.readOnly || params.tools) {
        const auto idle = m_turns.checkIdle(conversation->id);
        if (const auto chosen = idle ? chooseModel(*conversation, params) : idle; !chosen)
            return fail(chosen.error());
        const auto provider = m_providers.find(conversation->provider);
        if (const auto chosen =
                provider ? chooseAccess(*conversation, params, **provider) : fail(provider.error());
            !chosen)
            return fail(chosen.error());
    }
    if (params.title)
        conversation->title = text::withoutControls(params.title->value).simplified();
    if (params.folder) {
        const auto folder =
            text::isBlank(params.folder->value) ? protocol::Folder{} : m_folders.find(params.folder->value);
        if (!folder)
            return fail(folder.error());
        conversation->folder = folder->id;
    }
    conversation->pinned = params.pinned.value_or(conversation->pinned);
    conversation->archived = params.archived.value_or(conversation->archived);
    conversation->unread = params.unread.value_or(conversation->unread && !params.archived.value_or(false));
    return m_records.conversations.update(
        conversation->id, [&](ConversationRecord& record) { record.summary = *conversation; });
}

Task<Result<protocol::MessagePage>> ConversationMethods::messages(protocol::MessagesParams params) {
    const auto conversation = get({.conversation = params.conversation});
    if (!conversation)
        co_return fail(conversation.error());
    if (params.after && params.before)
        co_return fail(ErrorCode::InvalidParams, u"Give `before` or `after`, not both."_s);
    const auto limit = params.limit ? params.limit->value : 100;
    auto& transcripts = m_records.transcripts;
    co_return co_await (
        params.after
            ? transcripts.read(conversation->id, {.from = *params.after, .limit = limit, .forwards = true})
            : transcripts.page(conversation->id, params.before, limit));
}

Task<Result<void>> ConversationMethods::remove(protocol::ConversationRef ref) {
    if (const auto id = removable(ref.conversation); !id)
        co_return fail(id.error());
    co_await m_turns.stop(ref);
    if (const auto saved = co_await m_records.autosave.saveNow(); !saved)
        co_return saved;
    // Another client may have sent a message, or deleted it, meanwhile.
    const auto id = removable(ref.conversation);
    if (!id)
        co_return fail(id.error());
    const auto removed = co_await m_records.conversations.remove(*id);
    co_return removed ? co_await m_scrubber.purge() : removed;
}

void ConversationMethods::serve(rpc::Server& server) {
    auto* conversations = &m_records.conversations;
    auto* transcripts = &m_records.transcripts;
    server.add(protocol::createConversation, std::bind_front(&ConversationMethods::create, this));
    server.add(protocol::getConversation, std::bind_front(&ConversationMethods::get, this));
    server.add(protocol::listConversations, std::bind_front(&Conversations::page, conversations));
    server.add(protocol::configureConversation, std::bind_front(&ConversationMethods::configure, this));
    server.add(protocol::listMessages, std::bind_front(&ConversationMethods::messages, this));
    server.add(protocol::setBookmark, std::bind_front(&Transcripts::bookmark, transcripts));
    server.add(protocol::stopConversation, std::bind_front(&Turns::stop, &m_turns));
    server.add(protocol::deleteConversation, std::bind_front(&ConversationMethods::remove, this));
    server.forward(protocol::conversationChanged, conversations, &Conversations::changed);
    server.forward(protocol::conversationRemoved, conversations, &Conversations::removed);
    server.forward(protocol::transcriptRewritten, &m_scrubber, &Scrubber::rewritten);
    server.forward(protocol::bookmarkChanged, transcripts, &Transcripts::bookmarked);
    server.forward(protocol::messageAdded, transcripts, &Transcripts::added);
    server.forward(protocol::messageAppended, transcripts, &Transcripts::appended);
    server.forward(protocol::messageProgressed, transcripts, &Transcripts::progressed);
    server.forward(protocol::messageEnded, transcripts, &Transcripts::ended);
}

} // namespace cere
