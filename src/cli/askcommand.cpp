#include "base/daemon.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/terminalapprover.h"
#include "cli/turnprinter.h"
#include "protocol/broker.h"
#include "protocol/checkouts.h"

#include <QDir>

namespace cere::cli {
namespace {

using protocol::Conversation;
using protocol::State;

constexpr qsizetype pipedInputLimit = 1'900'000;

std::optional<protocol::Name> nameOption(const Invocation& invocation, const QString& option) {
    return invocation.has(option) ? std::optional{protocol::Name{invocation.value(option)}} : std::nullopt;
}

Result<protocol::SendParams> composeMessage(const Invocation& invocation) {
    const auto typed = invocation.words().join(u' ');
    const auto piped = console::readPipedText(pipedInputLimit);
    if (!piped)
        return fail(piped.error());
    QList<protocol::Path> files;
    for (const auto& file : invocation.values(u"attach"_s))
        files.append({QDir::current().absoluteFilePath(paths::expandHome(file))});
    if (text::isBlank(*piped) && text::isBlank(typed) && files.isEmpty())
        return fail(ErrorCode::InvalidParams,
                    u"There is nothing to ask. Give the text as an argument, or pipe it in."_s);
    const bool searchWeb = invocation.has(u"web"_s);
    if (text::isBlank(*piped))
        return protocol::SendParams{.text = {typed}, .files = files, .searchWeb = searchWeb};
    if (searchWeb)
        return fail(ErrorCode::InvalidParams,
                    u"--web would make the piped input public. Use --attach for it."_s);
    return protocol::SendParams{.text = {text::isBlank(typed) ? *piped : typed + "\n\n"_L1 + *piped},
                                .literal = true,
                                .files = files};
}

Task<Result<Conversation>> startConversation(Invocation* invocation) {
    protocol::CreateParams params{.provider = nameOption(*invocation, u"provider"_s),
                                  .model = nameOption(*invocation, u"model"_s),
                                  .effort = nameOption(*invocation, u"effort"_s),
                                  .project = QDir::currentPath(),
                                  .trust = invocation->has(u"trust"_s)};
    params.temporary = invocation->has(u"temporary"_s);
    params.readOnly = invocation->has(u"read-only"_s);
    params.tools = invocation->has(u"tools"_s);
    auto conversation = co_await invocation->call(protocol::createConversation, params);
    if (conversation || conversation.error().code != ErrorCode::NeedsTrust)
        co_return conversation;
    if (!console::isInteractive())
        co_return fail(ErrorCode::NeedsTrust, conversation.error().message + " To give it, add --trust."_L1);

    console::discardTypeahead();
    console::prompt(conversation.error().message + "\nTrust it for this conversation?"_L1);
    if (!console::readYes())
        co_return fail(ErrorCode::NeedsTrust, u"The folder was not trusted, so nothing was started."_s);
    params.trust = true;
    co_return co_await invocation->call(protocol::createConversation, params);
}

Task<Result<Conversation>> continueConversation(Invocation* invocation) {
    const auto conversation =
        co_await invocation->call(protocol::getConversation, {.conversation = invocation->value(u"in"_s)});
    if (!conversation)
        co_return conversation;
    const auto provider = invocation->value(u"provider"_s).trimmed();
    if (!provider.isEmpty() && !provider.startsWith(conversation->provider, Qt::CaseInsensitive)) {
        co_return fail(ErrorCode::InvalidParams,
                       u"That conversation is with %1, and keeps its provider. Leave out "
                       "--provider, or leave out --in."_s.arg(conversation->provider));
    }
    if (invocation->has(u"temporary"_s) && !conversation->temporary)
        co_return fail(ErrorCode::InvalidParams,
                       u"That conversation is stored. Leave out --in to start a temporary one."_s);
    const auto turnedOn = [&](const QString& option) {
        return invocation->has(option) ? std::optional{true} : std::nullopt;
    };
    co_return co_await invocation->call(protocol::configureConversation,
                                        {.conversation = conversation->id,
                                         .model = nameOption(*invocation, u"model"_s),
                                         .effort = nameOption(*invocation, u"effort"_s),
                                         .readOnly = turnedOn(u"read-only"_s),
                                         .tools = turnedOn(u"tools"_s)});
}

/// The first Ctrl-C stops the turn. A second leaves without waiting for that.
void stopOnSignal(Invocation* invocation, QObject* context, const QString& conversation) {
    onTerminationSignal(context, [invocation, conversation, asked = false]() mutable {
        if (std::exchange(asked, true))
            QCoreApplication::exit(1);
        else
            invocation->call(protocol::stopConversation, {.conversation = conversation});
    });
}

Outcome ask(Invocation* invocation) {
    auto message = composeMessage(*invocation);
    if (!message)
        co_return fail(message.error());
    const auto conversation = co_await (invocation->has(u"in"_s) ? continueConversation(invocation)
                                                                 : startConversation(invocation));
    if (!conversation)
        co_return fail(conversation.error());
    message->conversation = conversation->id;
    if (invocation->has(u"worktree"_s)) {
        const auto worktree = co_await invocation->broker().callPatiently(protocol::addWorktree,
                                                                          {.conversation = conversation->id});
        if (!worktree && !invocation->has(u"in"_s))
            co_await invocation->call(protocol::deleteConversation, {.conversation = conversation->id});
        if (!worktree)
            co_return fail(worktree.error());
        console::remark(u"On the branch %1, in %2."_s.arg(worktree->branch, worktree->folder));
    }

    const auto subscribed =
        co_await invocation->call(protocol::subscribe, {.conversation = conversation->id});
    if (!subscribed)
        co_return fail(subscribed.error());
    if (const auto sent = co_await invocation->broker().call(protocol::sendMessage, *message); !sent) {
        if (!invocation->has(u"in"_s) && sent.error().code == ErrorCode::InvalidParams)
            co_await invocation->call(protocol::deleteConversation, {.conversation = conversation->id});
        co_return fail(sent.error());
    }

    const QScopedPointer<TurnPrinter, QScopedPointerDeleteLater> printer{
        new TurnPrinter{invocation->broker(), invocation->wantsJson(), CitationFilter{subscribed->settings}}};
    new TerminalApprover{invocation->broker(), printer.get()};
    stopOnSignal(invocation, printer.get(), conversation->id);
    const auto state = co_await printer->follow();
    if (invocation->broker().isConnected())
        co_await invocation->broker().call(protocol::configureConversation,
                                           {.conversation = conversation->id, .unread = false});

    if (invocation->wantsJson())
        console::printJson(QJsonObject{
            {"conversation", conversation->id}, {"state", json::nameOf(state)}, {"text", printer->reply()}});
    if (state == State::Completed)
        co_return {};
    const auto outcome = u"The turn in %1 ended as %2."_s.arg(conversation->id, json::nameOf(state));
    co_return fail(ErrorCode::Unavailable,
                   printer->cause().isEmpty() ? outcome : printer->cause() + u'\n' + outcome);
}

} // namespace

QList<Command> askCommands() {
    return {
        {.name = u"ask"_s,
         .arguments = u"[OPTIONS] TEXT"_s,
         .summary = u"Send a message and stream the reply."_s,
         .details =
             u"The project is the current folder. Piped input follows the text. Ctrl-C stops the turn.\n"
             "Approvals are asked at a terminal; otherwise they wait for another client.\n"
             "The exit code is 0 only if the turn completed."_s,
         .options = {{u"provider"_s, u"One of those that `cere providers` lists."_s, u"NAME"_s},
                     {u"model"_s, u"Instead of the provider's default."_s, u"MODEL"_s},
                     {u"effort"_s, u"How hard an agent's model thinks, such as low or high."_s, u"LEVEL"_s},
                     {u"attach"_s, u"Send this text file or image too. May be repeated."_s, u"FILE"_s},
                     {u"read-only"_s, u"From now on the agent may read the project, and change nothing."_s},
                     {u"tools"_s,
                      u"From now on a plain model is offered the desktop tools that are switched on."_s},
                     {u"temporary"_s, u"Keep the conversation in memory alone, until Cere quits."_s},
                     {u"web"_s, u"Search the web first, with the text as a public query."_s},
                     {u"worktree"_s, u"Give the agent a Git worktree and a branch of its own."_s},
                     {u"in"_s, u"Go on with this conversation."_s, u"ID"_s},
                     {u"trust"_s,
                      u"Let an agent load this folder's own configuration. It approves nothing."_s}},
         .maxWords = anyNumber,
         .run = ask}};
}

} // namespace cere::cli
