#include "broker/phone/chatmethods.h"

#include "broker/attention/roster.h"
#include "broker/conversations/conversationmethods.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/outbox.h"
#include "broker/conversations/search.h"
#include "broker/conversations/transcripts.h"
#include "broker/phone/session.h"
#include "broker/providers/providers.h"
#include "protocol/phoneapp.h"

namespace cere::phone {
namespace {

using protocol::Conversation;
using protocol::Message;

/// In a conversation's memo.
constexpr auto startedBy = "startedByPhone"_L1;

Message withoutPaths(Message message) {
    for (auto& attachment : message.attachments)
        attachment.path.clear();
    return message;
}

Result<protocol::ConversationPage> list(const Chats* chats, const Access& access,
                                        const protocol::ListParams& params) {
    if (!params.project)
        return fail(ErrorCode::InvalidParams, u"Name a project."_s);
    if (const auto allowed = access.check(*params.project, protocol::rights::read); !allowed)
        return fail(allowed.error());
    auto page = chats->records.conversations.page(params);
    page.conversations.removeIf([](const Conversation& each) { return each.temporary; });
    return page;
}

Task<Result<QList<protocol::Match>>> search(const Chats* chats, Access access,
                                            protocol::SearchParams params) {
    if (!params.project)
        co_return fail(ErrorCode::InvalidParams, u"Name a project."_s);
    const auto allowed = access.check(*params.project, protocol::rights::read);
    if (!allowed)
        co_return fail(allowed.error());
    co_return co_await chats->search.find(params);
}

protocol::Overview overview(const Chats* chats, const Access& access,
                            const protocol::OverviewParams& /*params*/) {
    return chats->roster.overview([&](const QString& id) { return access.sees(id); });
}

Task<Result<protocol::MessagePage>> messages(const Chats* chats, Access access,
                                             protocol::MessagesParams params) {
    if (const auto found = access.conversation(params.conversation, protocol::rights::read); !found)
        co_return fail(found.error());
    auto page = co_await chats->methods.messages(params);
    if (page)
        std::ranges::transform(page->messages, page->messages.begin(), withoutPaths);
    co_return page;
}

Task<QList<protocol::UsableProvider>> providersIn(const Chats* chats, Access access,
                                                  protocol::ProjectRef ref) {
    const auto mayRun = [&](const protocol::ProviderInfo& each) {
        const bool lacksProject = each.kind == protocol::ProviderKind::Agent && ref.project.value.isEmpty();
        return !lacksProject && access.mustRestrict(ref.project.value, each.id);
    };
    std::vector<Task<Result<QList<protocol::ProviderInfo>>>> checks;
    for (const auto& each : chats->providers.list()) {
        if (mayRun(each) && each.status.readiness != protocol::Readiness::Ready)
            checks.push_back(chats->providers.check({.provider = each.id}));
    }
    for (auto& check : checks)
        co_await check;
    QList<protocol::UsableProvider> usable;
    for (const auto& each : chats->providers.list()) {
        if (mayRun(each)) {
            usable.append({.id = each.id,
                           .name = each.name,
                           .ready = each.status.readiness == protocol::Readiness::Ready,
                           .restricted = access.mustRestrict(ref.project.value, each.id).value_or(true),
                           .models = each.status.models});
        }
    }
    co_return usable;
}

Task<Result<Conversation>> create(const Chats* chats, Access access, protocol::CreateParams params) {
    const auto project = params.project.value_or(QString{});
    if (!params.provider)
        co_return fail(ErrorCode::InvalidParams, u"Name a provider."_s);
    const auto restricted = access.mustRestrict(project, params.provider->value);
    if (!restricted)
        co_return fail(restricted.error());
    if (params.temporary.value_or(false))
        co_return staysOnDesktop(u"A temporary conversation"_s);
    // The folder may have been replaced by a link since it was granted.
    if (!project.isEmpty() && QFileInfo{project}.canonicalFilePath() != project)
        co_return fail(ErrorCode::NotFound, u"That project's folder is gone."_s);
    params.trust = true;
    params.readOnly = *restricted || params.readOnly.value_or(false);
    params.tools = params.tools.value_or(false) && access.holds(project, protocol::rights::desktop);
    const auto made = co_await chats->methods.create(params);
    if (made)
        chats->records.conversations.update(
            made->id, [&](ConversationRecord& record) { record.memo.insert(startedBy, access.phone().id); });
    co_return made;
}

Result<void> checkModelChoice(const Chats* chats, const Access& access, const QString& id) {
    if (const auto restraint = access.restraintIn(id); !restraint)
        return fail(restraint.error());
    if (chats->records.conversations.find(id)->memo[startedBy].toString() != access.phone().id)
        return forbidden(u"A phone chooses the model only in a conversation that it started."_s);
    return {};
}

Result<protocol::PhoneReach> reach(const Chats* chats, const Access& access,
                                   const protocol::ConversationRef& ref) {
    const auto found = access.conversation(ref.conversation, protocol::rights::read);
    if (!found)
        return fail(found.error());
    const auto restraint = access.restraintIn(found->id);
    const auto provider = chats->providers.find(found->provider);
    return protocol::PhoneReach{.refusal = restraint ? QString{} : restraint.error().message,
                                .choosesModel = checkModelChoice(chats, access, found->id).has_value(),
                                .images = provider && (*provider)->capabilities().images};
}

Result<Conversation> configure(const Chats* chats, const Access& access,
                               const protocol::ConfigureParams& params) {
    if (const auto found = access.conversation(params.conversation, protocol::rights::read); !found)
        return found;
    const protocol::ConfigureParams offered{.conversation = params.conversation,
                                            .model = params.model,
                                            .effort = params.effort,
                                            .unread = params.unread};
    if (json::write(offered) != json::write(params))
        return staysOnDesktop(u"Any change but that of the model"_s);
    const auto allowed =
        params.model || params.effort ? checkModelChoice(chats, access, params.conversation) : Result<void>{};
    return allowed ? chats->methods.configure(offered) : fail(allowed.error());
}

Task<Result<Message>> send(const Chats* chats, Access access, protocol::SendParams params) {
    const auto restraint = access.restraintIn(params.conversation);
    if (!restraint)
        co_return fail(restraint.error());
    if (params.files || params.attachments)
        co_return staysOnDesktop(u"A file of the desktop's"_s);
    // An agent's `@file` and `/command` act without asking.
    if (!access.holds(access.projectOf(params.conversation).value_or(QString{}), protocol::rights::execute))
        params.literal = true;
    const auto sent = co_await chats->outbox.send(params, *restraint);
    co_return sent ? withoutPaths(*sent) : sent;
}

Task<Result<protocol::StopReply>> stop(const Chats* chats, Access access, protocol::ConversationRef ref) {
    if (const auto found = access.conversation(ref.conversation, protocol::rights::send); !found)
        co_return fail(found.error());
    co_return co_await chats->turns.stop(ref);
}

void forwardEvents(rpc::Server& server, const Chats* chats) {
    const auto* transcripts = &chats->records.transcripts;
    server.forward(protocol::conversationChanged, &chats->records.conversations, &Conversations::changed);
    server.forward(protocol::messageAppended, transcripts, &Transcripts::appended);
    server.forward(protocol::messageProgressed, transcripts, &Transcripts::progressed);
    server.forward(protocol::messageEnded, transcripts, &Transcripts::ended);
    QObject::connect(transcripts, &Transcripts::added, &server,
                     [publish = server.publisher(protocol::messageAdded)](const Message& each) {
                         publish(withoutPaths(each), each.conversation);
                     });
    QObject::connect(&chats->roster, &Roster::moved, &server,
                     [publish = server.publisher(protocol::overviewMoved)](const QString& id) {
                         publish({.conversation = id}, id);
                     });
}

} // namespace

void serveChats(rpc::Server& server, const Chats* chats) {
    open(server, protocol::getOverview, std::bind_front(overview, chats));
    open(server, protocol::listConversations, std::bind_front(list, chats));
    open(server, protocol::searchConversations, std::bind_front(search, chats));
    open(server, protocol::getConversation, [](const Access& access, const protocol::ConversationRef& ref) {
        return access.conversation(ref.conversation, protocol::rights::read);
    });
    open(server, protocol::listMessages, std::bind_front(messages, chats));
    open(server, protocol::phoneReach, std::bind_front(reach, chats));
    open(server, protocol::usableProviders, std::bind_front(providersIn, chats));
    open(server, protocol::createConversation, std::bind_front(create, chats));
    open(server, protocol::configureConversation, std::bind_front(configure, chats));
    open(server, protocol::sendMessage, std::bind_front(send, chats));
    open(server, protocol::stopConversation, std::bind_front(stop, chats));
    forwardEvents(server, chats);
}

} // namespace cere::phone
