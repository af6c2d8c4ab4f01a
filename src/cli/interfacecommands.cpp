#include "cli/command.h"
#include "protocol/conversations.h"
#include "protocol/interface.h"

namespace cere::cli {
namespace {

template <class Params>
Outcome tellInterface(rpc::Method<Params> method, Params params = {}) {
    const QScopedPointer<rpc::Client, QScopedPointerDeleteLater> interface{
        new rpc::Client{rpc::interfaceService}};
    const bool hasDisplay = !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
                            !qEnvironmentVariableIsEmpty("DISPLAY") ||
                            !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
    if (!hasDisplay && !interface->connectIfRunning()) {
        co_return fail(
            ErrorCode::Unavailable,
            u"There is no display: neither WAYLAND_DISPLAY nor DISPLAY is set. Cere also works in a "
            "terminal, with `cere ask \"Hello\"`. `cere --help` lists the rest."_s);
    }
    if (const auto connected = co_await interface->connectOrStart(); !connected)
        co_return connected;
    const auto reply = co_await interface->call(method, params);
    co_return reply ? Result<void>{} : fail(reply.error());
}

Outcome showWorkspace(Invocation* invocation) {
    protocol::ShowParams params;
    if (!invocation->words().isEmpty()) {
        const auto conversation =
            co_await invocation->call(protocol::getConversation, {.conversation = invocation->word(0)});
        if (!conversation)
            co_return fail(conversation.error());
        params.conversation = conversation->id;
    }
    co_return co_await tellInterface(protocol::showWorkspace, params);
}

} // namespace

QList<Command> interfaceCommands() {
    return {{.summary = u"Show Cere on the desktop."_s,
             .run = [](Invocation*) { return tellInterface(protocol::showPet); }},
            {.name = u"show"_s,
             .arguments = u"[ID]"_s,
             .summary = u"Open the workspace, at a conversation if one is named."_s,
             .maxWords = 1,
             .run = showWorkspace},
            {.name = u"toggle"_s,
             .summary = u"Open or close the compact panel."_s,
             .details = u"It starts Cere if need be, and brings back a hidden pet. Bind it to a key."_s,
             .run = [](Invocation*) { return tellInterface(protocol::togglePanel); }}};
}

} // namespace cere::cli
