#include "base/paths.h"
#include "cli/command.h"
#include "cli/console.h"
#include "protocol/citations.h"
#include "protocol/library.h"

namespace cere::cli {
namespace {

constexpr json::Int<1, 1000> largestPage{1000};

Task<Result<protocol::ListParams>> listFilter(Invocation* invocation) {
    protocol::ListParams params;
    const auto ifSet = [&](const QString& option) {
        return invocation->has(option) ? std::optional{true} : std::nullopt;
    };
    params.pinned = ifSet(u"pinned"_s);
    params.archived = ifSet(u"archived"_s);
    params.unread = ifSet(u"unread"_s);
    if (invocation->has(u"project"_s)) {
        const QFileInfo project{paths::expandHome(invocation->value(u"project"_s))};
        params.project = project.exists() ? project.canonicalFilePath() : project.absoluteFilePath();
    }
    if (!invocation->has(u"folder"_s))
        co_return params;
    const auto folders = co_await invocation->call(protocol::listFolders);
    if (!folders)
        co_return fail(folders.error());
    const auto folder = protocol::folderNamed(*folders, invocation->value(u"folder"_s));
    if (!folder)
        co_return fail(folder.error());
    params.folder = folder->id;
    co_return params;
}

Outcome listConversations(Invocation* invocation) {
    QList<protocol::Conversation> all;
    auto filter = co_await listFilter(invocation);
    if (!filter)
        co_return fail(filter.error());
    const bool wantsAll = invocation->has(u"all"_s) || invocation->wantsJson();
    if (wantsAll)
        filter->limit = largestPage;
    bool more = true;
    for (auto params = *filter; more && (wantsAll || all.isEmpty());) {
        const auto page = co_await invocation->call(protocol::listConversations, params);
        if (!page)
            co_return fail(page.error());
        all += page->conversations;
        more = page->more;
        params.before = more ? all.last().updatedAt : 0;
    }
    if (invocation->wantsJson()) {
        console::printJson(json::write(all));
    } else if (all.isEmpty()) {
        console::remark(u"There are no such conversations. `cere ask` starts one."_s);
    } else {
        QList<QStringList> rows{{u"ID"_s, u"PROVIDER"_s, u"STATE"_s, u"PROJECT"_s, u"TITLE"_s}};
        for (const auto& each : std::as_const(all))
            rows.append({each.id, each.provider, json::nameOf(each.state),
                         paths::abbreviateHome(each.project), each.title});
        console::printTable(rows);
    }
    if (more)
        console::remark(u"These are the newest %1. `cere list --all` has the rest."_s.arg(all.size()));
    co_return {};
}

QString transcriptEntry(const protocol::Message& message) {
    const auto mark =
        message.state == protocol::State::Completed ? QString{} : u" (%1)"_s.arg(json::nameOf(message.state));
    auto entry = u"[%1%2]\n"_s.arg(json::nameOf(message.role), mark);
    for (const auto& part :
         {message.role == protocol::Role::Assistant ? citations::hidden(message.text) : message.text,
          message.detail}) {
        if (!part.isEmpty())
            entry += part.endsWith(u'\n') ? part : part + u'\n';
    }
    for (const auto& attachment : message.attachments)
        entry += u"(attached: %1)\n"_s.arg(attachment.name);
    return entry;
}

Task<Result<QList<protocol::Message>>> wholeTranscript(Invocation* invocation) {
    QList<protocol::Message> all;
    for (protocol::MessagesParams params{
             .conversation = invocation->word(0), .limit = largestPage, .after = 0};
         ; params.after = all.last().id) {
        const auto page = co_await invocation->call(protocol::listMessages, params);
        if (!page)
            co_return fail(page.error());
        all += page->messages;
        if (!page->more)
            co_return all;
    }
}

Outcome exportConversation(Invocation* invocation) {
    const auto conversation =
        co_await invocation->call(protocol::getConversation, {.conversation = invocation->word(0)});
    const auto messages = conversation ? co_await wholeTranscript(invocation) : fail(conversation.error());
    if (!messages)
        co_return fail(messages.error());
    auto markdown = protocol::asMarkdown(*conversation);
    for (const auto& message : *messages)
        markdown += protocol::asMarkdown(message);
    if (invocation->wantsJson())
        console::printJson(QJsonObject{{"markdown", markdown}});
    else
        console::print(markdown);
    co_return {};
}

Outcome printTranscript(Invocation* invocation) {
    const auto transcript = co_await wholeTranscript(invocation);
    if (!transcript)
        co_return fail(transcript.error());
    const auto& all = *transcript;
    if (invocation->wantsJson()) {
        console::printJson(json::write(all));
        co_return {};
    }
    QStringList entries;
    for (const auto& message : all) {
        if (message.role != protocol::Role::Reasoning)
            entries.append(transcriptEntry(message));
    }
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
    const auto reply = co_await invocation->broker().callPatiently(protocol::deleteConversation,
                                                                   {.conversation = conversation->id});
    if (reply && invocation->wantsJson())
        console::printJson(json::write(*reply));
    co_return reply ? Result<void>{} : fail(reply.error());
}

} // namespace

QList<Command> conversationCommands() {
    return {{.name = u"list"_s,
             .summary = u"List conversations, newest first."_s,
             .options = {{u"all"_s, u"Every one, as with --json, and not only the newest 100."_s},
                         {u"unread"_s, u"Only those whose latest turn you have not seen: the inbox."_s},
                         {u"pinned"_s, u"Only the pinned."_s},
                         {u"archived"_s, u"Only the archived."_s},
                         {u"folder"_s, u"Only those in this folder."_s, u"NAME"_s},
                         {u"project"_s, u"Only those of this project."_s, u"PATH"_s}},
             .run = listConversations},
            {.name = u"export"_s,
             .arguments = u"ID"_s,
             .summary = u"Print a conversation as Markdown."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = exportConversation},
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
