#include "cli/command.h"
#include "cli/console.h"
#include "protocol/library.h"

namespace cere::cli {
namespace {

Result<void> printMatches(const Invocation& invocation, const Result<QList<protocol::Match>>& matches,
                          const QString& none) {
    if (!matches)
        return fail(matches.error());
    if (invocation.wantsJson()) {
        console::printJson(json::write(*matches));
    } else if (matches->isEmpty()) {
        console::remark(none);
    } else {
        for (const auto& match : *matches) {
            const auto day = QDateTime::fromMSecsSinceEpoch(match.time).date().toString(Qt::ISODate);
            console::printLine(u"%1  %2  %3"_s.arg(match.conversation, day, match.title));
            if (!match.excerpt.isEmpty())
                console::printLine(u"    "_s + match.excerpt);
        }
    }
    return {};
}

Outcome searchConversations(Invocation* invocation) {
    protocol::SearchParams params{.text = invocation->words().join(u' ')};
    if (invocation->has(u"limit"_s))
        params.limit = {invocation->value(u"limit"_s).trimmed().toLongLong()};
    co_return printMatches(*invocation, co_await invocation->call(protocol::searchConversations, params),
                           u"Nothing matches."_s);
}

Outcome listBookmarks(Invocation* invocation) {
    co_return printMatches(*invocation, co_await invocation->call(protocol::listBookmarks),
                           u"There are no bookmarks."_s);
}

Outcome organise(Invocation* invocation) {
    const auto choice = [&](const QString& on, const QString& off) {
        return invocation->has(on) || invocation->has(off) ? std::optional{invocation->has(on)}
                                                           : std::nullopt;
    };
    protocol::ConfigureParams params{.conversation = invocation->word(0),
                                     .pinned = choice(u"pin"_s, u"unpin"_s),
                                     .archived = choice(u"archive"_s, u"unarchive"_s),
                                     .unread = choice(u"unread"_s, u"read"_s)};
    if (invocation->has(u"title"_s))
        params.title = {invocation->value(u"title"_s)};
    if (invocation->has(u"folder"_s))
        params.folder = {invocation->value(u"folder"_s)};
    const auto changed = co_await invocation->call(protocol::configureConversation, params);
    if (changed && invocation->wantsJson())
        console::printJson(json::write(*changed));
    co_return changed ? Result<void>{} : fail(changed.error());
}

Outcome manageFolders(Invocation* invocation) {
    const auto verb = invocation->word(0).toLower();
    const auto count = invocation->words().size();
    const protocol::Name first{invocation->word(1)};
    if (verb == "delete"_L1 && count == 2) {
        if (const auto removed = co_await invocation->call(protocol::deleteFolder, {.folder = first});
            !removed)
            co_return fail(removed.error());
    } else if ((verb == "add"_L1 && count == 2) || (verb == "rename"_L1 && count == 3)) {
        const auto saved = co_await invocation->call(
            protocol::saveFolder, {.folder = count == 3 ? std::optional{first} : std::nullopt,
                                   .name = {invocation->word(count - 1)}});
        if (!saved)
            co_return fail(saved.error());
    } else if (count > 0) {
        co_return fail(ErrorCode::InvalidParams,
                       u"Give nothing, add NAME, rename NAME NEW or delete NAME."_s);
    }
    const auto folders = co_await invocation->call(protocol::listFolders);
    if (!folders)
        co_return fail(folders.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*folders));
        co_return {};
    }
    for (const auto& folder : *folders)
        console::printLine(folder.name);
    co_return {};
}

} // namespace

QList<Command> libraryCommands() {
    return {{.name = u"search"_s,
             .arguments = u"TEXT"_s,
             .summary = u"Find conversations by their titles, questions and replies."_s,
             .details =
                 u"A match has every word, whatever its case and accents. The last word may be unfinished.\n"
                 "Put -- before text that looks like an option."_s,
             .options = {{u"limit"_s, u"At most this many, instead of 50."_s, u"N"_s}},
             .minWords = 1,
             .maxWords = anyNumber,
             .run = searchConversations},
            {.name = u"bookmarks"_s, .summary = u"List bookmarked messages."_s, .run = listBookmarks},
            {.name = u"organise"_s,
             .arguments = u"ID OPTIONS"_s,
             .summary = u"Rename, file, pin or archive a conversation."_s,
             .options = {{u"title"_s, u"Rename it."_s, u"TEXT"_s},
                         {u"folder"_s, u"Move it to this folder, or with \"\" out of any."_s, u"NAME"_s},
                         {u"pin"_s, u"Keep it at the top of the list."_s},
                         {u"unpin"_s, u"Stop that."_s},
                         {u"archive"_s, u"Take it off the list in the windows."_s},
                         {u"unarchive"_s, u"Put it back."_s},
                         {u"read"_s, u"Take it out of the inbox."_s},
                         {u"unread"_s, u"Put it in the inbox."_s}},
             .minWords = 1,
             .maxWords = 1,
             .run = organise},
            {.name = u"folders"_s,
             .arguments = u"[add|rename|delete NAME...]"_s,
             .summary = u"List or change the folders that conversations are filed in."_s,
             .details = u"Deleting a folder keeps its conversations."_s,
             .maxWords = 3,
             .run = manageFolders}};
}

} // namespace cere::cli
