#include "base/paths.h"
#include "cli/command.h"
#include "cli/console.h"
#include "protocol/history.h"

namespace cere::cli {
namespace {

Outcome listPast(Invocation* invocation) {
    protocol::HistoryParams params{.provider = {invocation->word(0)}};
    if (invocation->has(u"limit"_s))
        params.limit = {invocation->value(u"limit"_s).toLongLong()};
    const auto past = co_await invocation->call(protocol::listHistory, params);
    if (!past)
        co_return fail(past.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*past));
        co_return {};
    }
    QList<QStringList> rows;
    for (const auto& each : *past) {
        rows.append({each.id, QDateTime::fromMSecsSinceEpoch(each.updatedAt).toString(u"yyyy-MM-dd HH:mm"_s),
                     paths::abbreviateHome(each.project),
                     each.conversation.isEmpty()
                         ? each.title
                         : u"%1 (in Cere as %2)"_s.arg(each.title, each.conversation)});
    }
    console::printTable(rows);
    if (rows.isEmpty())
        console::remark(u"It has no past conversations."_s);
    co_return {};
}

Result<void> printMade(const Invocation& invocation, const Result<protocol::Conversation>& made) {
    if (!made)
        return fail(made.error());
    if (invocation.wantsJson()) {
        console::printJson(json::write(*made));
    } else {
        console::printLine(made->id);
        console::remark(u"Go on with `cere ask --in %1 TEXT`, or in Cere's window."_s.arg(made->id));
    }
    return {};
}

/// Asks at a terminal. Elsewhere it names the `option` that gives the same answer.
Result<void> confirmAtTerminal(const QString& statement, const QString& question, const QString& option) {
    if (!console::isInteractive())
        return fail(ErrorCode::InvalidParams, u"%1 To confirm, add --%2."_s.arg(statement, option));
    console::discardTypeahead();
    console::prompt(statement + u'\n' + question);
    return console::readYes() ? Result<void>{} : fail(ErrorCode::Cancelled, u"Nothing was imported."_s);
}

Outcome importPast(Invocation* invocation) {
    if (!invocation->has(u"yes"_s)) {
        if (const auto stopped = confirmAtTerminal(
                u"The conversation must have stopped outside Cere: two programs must not write one history."_s,
                u"Has it stopped?"_s, u"yes"_s);
            !stopped)
            co_return stopped;
    }
    protocol::ImportParams params{.provider = {invocation->word(0)},
                                  .id = {invocation->word(1)},
                                  .stopped = true,
                                  .trust = invocation->has(u"trust"_s)};
    auto made = co_await invocation->call(protocol::importConversation, params);
    if (!made && made.error().code == ErrorCode::NeedsTrust) {
        if (const auto trusted =
                confirmAtTerminal(made.error().message, u"Trust it for this conversation?"_s, u"trust"_s);
            !trusted)
            co_return trusted;
        params.trust = true;
        made = co_await invocation->call(protocol::importConversation, params);
    }
    co_return printMade(*invocation, made);
}

Outcome forkOwn(Invocation* invocation) {
    co_return printMade(*invocation, co_await invocation->call(protocol::forkConversation,
                                                               {.conversation = invocation->word(0)}));
}

} // namespace

QList<Command> historyCommands() {
    return {{.name = u"history"_s,
             .arguments = u"codex|claude"_s,
             .summary = u"List an agent's past conversations, newest first."_s,
             .options = {{u"limit"_s, u"How many, up to 10,000. The default is 1,000."_s, u"N"_s}},
             .minWords = 1,
             .maxWords = 1,
             .run = listPast},
            {.name = u"import"_s,
             .arguments = u"codex|claude ID"_s,
             .summary = u"Take over one of them. Nothing is sent."_s,
             .options = {{u"yes"_s, u"Confirm that it has stopped outside Cere."_s},
                         {u"trust"_s,
                          u"Let the agent load its project's own configuration. It approves nothing."_s}},
             .minWords = 2,
             .maxWords = 2,
             .run = importPast},
            {.name = u"fork"_s,
             .arguments = u"ID"_s,
             .summary = u"Have the agent fork a conversation's own history into a new one."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = forkOwn}};
}

} // namespace cere::cli
