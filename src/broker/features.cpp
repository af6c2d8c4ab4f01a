#include "broker/features.h"

#include "broker/phone/deskmethods.h"

namespace cere {

Features::Features(Chat& loaded) : chat(loaded) {
    voice.keepLocalIf(std::bind_front(&Memory::holdsLocalOnly, &memory));
    chat.methods.addRemovalCheck(std::bind_front(&PowerSessions::checkUnleased, &permissions.power()));
    chat.methods.addRemovalCheck(std::bind_front(&Worktrees::checkNone, &worktrees));
    QObject::connect(&stores.conversations, &Conversations::removed, &phones, &Phones::refresh);
    QObject::connect(&chat.scrubber, &Scrubber::rewritten, &phones, &Phones::refresh);
    connectTools();
    connectTerminals();
}

void Features::connectTools() {
    addTools(tools, desk);
    addTools(tools, delegation);
    gatedTools.setSettler(std::bind_front(&Delegation::settle, &delegation));
    permissions.keepLocalIf(std::bind_front(&Memory::holdsLocalOnly, &memory));
    chat.turns.setToolHost(gatedTools);
    chat.methods.waiveTrustIf([this] { return permissions.policy().skipCli; });
}

void Features::connectTerminals() {
    QObject::connect(&terminals, &Terminals::changed, &checkpoints,
                     [this](const protocol::OverviewEntry& entry) {
                         checkpoints.noteWork(entry.id, isBusy(entry.state) ? entry.project : QString{});
                     });
    QObject::connect(&terminals, &Terminals::left, &checkpoints,
                     [this](const QString& id) { checkpoints.noteWork(id, {}); });
    QObject::connect(&terminals, &Terminals::left, &phones, &Phones::refresh);
}

Result<void> Features::load() {
    for (const auto& loaded : {permissions.load(), desk.timers.load(), phones.load()}) {
        if (!loaded)
            return loaded;
    }
    return {};
}

void Features::serve(rpc::Server& server) {
    cere::serve(server, telemetry);
    memory.serve(server);
    cere::serve(server, web);
    voice.serve(server);
    permissions.serve(server);
    desktop::serve(server, desk);
    gatedTools.serve(server);
    planner.serve(server);
    workflows.serve(server);
    terminals.serve(server);
    roster.serve(server);
    checkpoints.serve(server);
    worktrees.serve(server);
    steering.serve(server);
    phones.serve(server);
}

void Features::serveDeskToPhones(rpc::Server& gateway) {
    phone::serveDesk(gateway, &desk, &telemetry, &stores.settings);
}

} // namespace cere
