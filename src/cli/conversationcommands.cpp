#include "base/paths.h"
#include "cli/command.h"
#include "cli/console.h"
#include "protocol/conversations.h"

namespace cere::cli {
namespace {

constexpr json::Int<1, 1000> largestPage{1000};

Outcome listConversations(Invocation* invocation) {
    QList<protocol::Conversation> all;
    for (protocol::ListParams params{.limit = largestPage};; params.before = all.last().updatedAt) {
        const auto page = co_await invocation->call(protocol::listConversations, params);
        if (!page)
            co_return fail(page.error());
        all += page->conversations;
        if (!page->more)
            break;
    }
    if (invocation->wantsJson()) {
        console::printJson(json::write(all));
    } else if (all.isEmpty()) {
        console::remark(u"There are no conversations yet. Start one with `cere ask`."_s);
    } else {
        QList<QStringList> rows{{u"ID"_s, u"PROVIDER"_s, u"STATE"_s, u"PROJECT"_s, u"TITLE"_s}};
        for (const auto& each : std::as_const(all))
            rows.append({each.id, each.provider, json::nameOf(each.state),
                         paths::abbreviateHome(each.project), each.title});
        console::printTable(rows);
    }
    co_return {};
}

QString transcriptEntry(const protocol::Message& message) {
    const auto mark =
        message.state == protocol::State::Completed ? QString{} : u" (%1)"_s.arg(json::nameOf(message.state));
    auto entry = u"[%1%2]\n"_s.arg(json::nameOf(message.role), mark);
    for (const auto& part : {message.text, message.detail}) {
        if (!part.isEmpty())
            entry += part.endsWith(u'\n') ? part : part + u'\n';
    }
    return entry;
}

Outcome printTranscript(Invocation* invocation) {
    QList<protocol::Message> all;
    for (protocol::MessagesParams params{.conversation = invocation->word(0), .limit = largestPage};;
         params.before = all.first().id) {
        const auto page = co_await invocation->call(protocol::listMessages, params);
        if (!page)
            co_return fail(page.error());
        std::ranges::copy(page->messages | std::views::reverse, std::front_inserter(all));
        if (!page->more)
            break;
    }
    if (invocation->wantsJson()) {
        console::printJson(json::write(all));
        co_return {};
    }
    QStringList entries;
    std::ranges::transform(all, std::back_inserter(entries), transcriptEntry);
    console::print(entries.join(u'\n'));
    co_return {};
}

Outcome stopTurn(Invocation* invocation) {
    const auto reply =
        co_await invocation->call(protocol::stopConversation, {.conversation = invocation->word(0)});
    if (!reply)
        co_return fail(reply.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*reply));
    if (!reply->confirmed)
        co_return fail(
            ErrorCode::Unavailable,
            u"The turn is over, but Cere could not confirm that everything it started has ended."_s);
    co_return {};
}

Outcome deleteConversation(Invocation* invocation) {
    const auto conversation =
        co_await invocation->call(protocol::getConversation, {.conversation = invocation->word(0)});
    if (!conversation)
        co_return fail(conversation.error());
    if (!invocation->has(u"yes"_s))
        co_return fail(ErrorCode::InvalidParams,
                       u"This would delete “%1” for good. To do that, add --yes."_s.arg(conversation->title));
    const auto reply =
        co_await invocation->call(protocol::deleteConversation, {.conversation = conversation->id});
    if (reply && invocation->wantsJson())
        console::printJson(json::write(*reply));
    co_return reply ? Result<void>{} : fail(reply.error());
}

} // namespace

QList<Command> conversationCommands() {
    return {{.name = u"list"_s, .summary = u"List conversations, newest first."_s, .run = listConversations},
            {.name = u"transcript"_s,
             .arguments = u"ID"_s,
             .summary = u"Print a conversation."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = printTranscript},
            {.name = u"stop"_s,
             .arguments = u"ID"_s,
             .summary = u"End a conversation's turn and everything that it started."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = stopTurn},
            {.name = u"delete"_s,
             .arguments = u"ID --yes"_s,
             .summary = u"Delete an idle conversation."_s,
             .details = u"An agent's own history of it stays where the agent keeps it."_s,
             .options = {{u"yes"_s, u"Confirm. This cannot be undone."_s}},
             .minWords = 1,
             .maxWords = 1,
             .run = deleteConversation}};
}

} // namespace cere::cli
