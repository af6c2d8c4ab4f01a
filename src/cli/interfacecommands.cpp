#include "cli/command.h"
#include "cli/console.h"
#include "cli/results.h"
#include "protocol/conversations.h"
#include "protocol/interface.h"
#include "protocol/pet.h"

namespace cere::cli {
namespace {

template <class Params, class Reply>
Task<Result<Reply>> callInterface(rpc::Method<Params, Reply> method, Params params = {}) {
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
        co_return fail(connected.error());
    co_return co_await interface->call(method, params);
}

template <class Params>
Outcome tellInterface(rpc::Method<Params> method, Params params = {}) {
    const auto reply = co_await callInterface(method, params);
    co_return reply ? Result<void>{} : fail(reply.error());
}

Outcome showWorkspace(Invocation* invocation) {
    const auto conversation = co_await conversationNamed(invocation);
    if (!conversation)
        co_return fail(conversation.error());
    const protocol::ShowParams params{.conversation = *conversation};
    co_return co_await tellInterface(protocol::showWorkspace, params);
}

Outcome printClips(Invocation* invocation) {
    const auto clips = co_await callInterface(protocol::listClips);
    if (!clips)
        co_return fail(clips.error());
    QList<QStringList> rows;
    for (const auto& [name, label, intent] : *clips)
        rows.append({name, intent, label});
    if (invocation->wantsJson())
        console::printJson(json::write(*clips));
    else
        console::printTable(rows);
    co_return {};
}

Outcome directPet(Invocation* invocation) {
    const auto action = invocation->word(0);
    const auto name = invocation->word(1);
    if (action == "hide"_L1 && name.isEmpty())
        co_return co_await tellInterface(protocol::hidePet);
    if (action == "clips"_L1 && name.isEmpty())
        co_return co_await printClips(invocation);
    if (action == "play"_L1 && !name.isEmpty())
        co_return co_await tellInterface(protocol::playClip, {.clip = {name}});
    if (action != "home"_L1)
        co_return fail(ErrorCode::InvalidParams,
                       u"Use `cere pet hide`, `home [MONITOR]`, `clips` or `play CLIP`."_s);
    protocol::HomeParams params;
    if (!name.isEmpty())
        params.monitor = {name};
    co_return co_await tellInterface(protocol::sendPetHome, params);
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
             .run = [](Invocation*) { return tellInterface(protocol::togglePanel); }},
            {.name = u"pet"_s,
             .arguments = u"hide | home [MONITOR] | clips | play CLIP"_s,
             .summary = u"Hide her, send her home, or have her play a clip."_s,
             .minWords = 1,
             .maxWords = 2,
             .run = directPet}};
}

} // namespace cere::cli
