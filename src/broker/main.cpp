// cere-broker [--detach]: owns all state and all work. This file alone knows every feature.

#include "avatars/catalog.h"
#include "base/daemon.h"
#include "base/paths.h"
#include "base/text.h"
#include "broker/attention/attention.h"
#include "broker/checkouts/checkpoints.h"
#include "broker/checkouts/worktrees.h"
#include "broker/conversations/conversationmethods.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/drafts.h"
#include "broker/conversations/folders.h"
#include "broker/conversations/outbox.h"
#include "broker/conversations/queues.h"
#include "broker/conversations/rounds.h"
#include "broker/conversations/scrubber.h"
#include "broker/conversations/search.h"
#include "broker/conversations/transcripts.h"
#include "broker/delegation/delegationtools.h"
#include "broker/desktop/tools/desktools.h"
#include "broker/history/takeovers.h"
#include "broker/keys/keys.h"
#include "broker/memory/memory.h"
#include "broker/permissions/approvals.h"
#include "broker/permissions/gate/permissions.h"
#include "broker/phone/deskmethods.h"
#include "broker/phone/phones.h"
#include "broker/planner/planner.h"
#include "broker/providers/agents/acp/acpagents.h"
#include "broker/providers/agents/antigravity/antigravity.h"
#include "broker/providers/agents/claude/claude.h"
#include "broker/providers/agents/codex/codex.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/ollama/ollama.h"
#include "broker/providers/providers.h"
#include "broker/settings/autostart.h"
#include "broker/settings/settings.h"
#include "broker/shutdown.h"
#include "broker/steering/steering.h"
#include "broker/storage/problems.h"
#include "broker/storage/schema.h"
#include "broker/telemetry/telemetry.h"
#include "broker/terminals/terminals.h"
#include "broker/tools/host/gatedtools.h"
#include "broker/tools/registry/toolregistry.h"
#include "broker/voice/voice.h"
#include "broker/web/research.h"
#include "broker/web/web.h"
#include "broker/workflows/workflows.h"
#include "protocol/avatars.h"
#include "protocol/rpc/server.h"
#include "protocol/rpc/service.h"

#include <QCoreApplication>

#include <csignal>

namespace cere {
namespace {

Result<void> runBroker(Daemon& daemon, sql::Database& database) {
    rpc::Server server;
    Problems problems;
    Autosave autosave{database, problems};
    Settings settings{database};
    Approvals approvals;
    Conversations conversations{database, autosave};
    Transcripts transcripts{database, autosave, conversations};
    Rounds rounds{database, autosave};
    QObject::connect(&conversations, &Conversations::removed,
                     [&](const protocol::ConversationRef& removed) { rounds.forget(removed); });
    Drafts drafts{database, conversations};
    Folders folders{database, conversations};
    for (const auto& loaded : {settings.load(), conversations.load(), transcripts.load(), folders.load()}) {
        if (!loaded)
            return loaded;
    }

    const auto rememberAvatar = [&] { avatars::remember(settings.get(cere::settings::petAvatar)); };
    QObject::connect(&settings, &Settings::changed, rememberAvatar);
    rememberAvatar();
    followAutostart(settings, problems);

    ToolRegistry tools;
    Keys keys{paths::stateDirectory()};
    Providers providers{settings};
    providers.add(makeCodex(settings));
    providers.add(makeClaude(settings));
    providers.add(makeAntigravity(settings));
    providers.add(makeOllama(settings));
    for (const auto make : {makeOpenAi, makeAnthropic, makeGoogle, makeCompatible})
        providers.add(make(settings, keys));
    followAcpAgents(settings, providers);

    const TurnRecords records{.conversations = conversations,
                              .transcripts = transcripts,
                              .rounds = rounds,
                              .approvals = approvals,
                              .autosave = autosave};
    Turns turns{records, providers};
    Outbox outbox{database, conversations, turns, providers};
    Queues queues{database, conversations, turns, outbox};
    if (const auto loaded = queues.load(); !loaded)
        return loaded;
    Search search{database, autosave, conversations};
    QObject::connect(&turns, &Turns::finished, &search, &Search::catchUp);
    Scrubber scrubber{database, records, drafts, queues};
    ConversationMethods conversationMethods{records, turns, providers, folders, scrubber};
    Takeovers takeovers{records, turns, providers};
    Telemetry telemetry{settings, drafts};
    turns.addContextSource(telemetry);
    Memory memory{settings,
                  {.records = records, .turns = turns, .scrubber = scrubber, .database = database},
                  telemetry,
                  tools};
    Web web{settings};
    Research research{web, tools, turns, transcripts};
    QObject::connect(&keys, &Keys::changed, &providers, [&](const QString& provider) {
        for (const auto& id : turns.running()) {
            if (const auto record = conversations.find(id); record && record->summary.provider == provider)
                turns.stop({.conversation = id});
        }
        providers.recheck(provider);
    });

    Voice voice{settings, keys, conversations, transcripts};
    Permissions permissions{database, settings, conversations, turns, problems};
    desktop::Desk desk{database, settings};
    for (const auto& loaded : {permissions.load(), desk.timers.load()}) {
        if (!loaded)
            return loaded;
    }
    Delegation delegation{records, turns,
                          std::bind_front(&ConversationMethods::create, &conversationMethods)};
    addTools(tools, desk);
    addTools(tools, delegation);
    GatedTools gatedTools{tools, permissions, records, turns, providers};
    gatedTools.setSettler(std::bind_front(&Delegation::settle, &delegation));
    turns.setToolHost(gatedTools);
    conversationMethods.addRemovalCheck(std::bind_front(&PowerSessions::checkUnleased, &permissions.power()));
    conversationMethods.waiveTrustIf([&] { return permissions.policy().skipCli; });
    permissions.serve(server);
    gatedTools.serve(server);
    serve(server, desk);
    Planner planner{database, settings, desk};
    planner.serve(server);
    Workflows workflows{database, records, turns, desk.scripts};
    workflows.serve(server);

    voice.keepLocalIf(std::bind_front(&Memory::holdsLocalOnly, &memory));
    permissions.keepLocalIf(std::bind_front(&Memory::holdsLocalOnly, &memory));

    Terminals terminals{settings, approvals, takeovers};
    Roster roster{conversations, terminals};
    Attention attention{settings, roster, terminals, conversations, providers};
    Checkpoints checkpoints{settings, records, turns, providers};
    Worktrees worktrees{records, turns, providers};
    Steering steering{records, providers};
    QObject::connect(&terminals, &Terminals::changed, &checkpoints,
                     [&](const protocol::OverviewEntry& entry) {
                         checkpoints.noteWork(entry.id, isBusy(entry.state) ? entry.project : QString{});
                     });
    QObject::connect(&terminals, &Terminals::left, &checkpoints,
                     [&](const QString& id) { checkpoints.noteWork(id, {}); });
    conversationMethods.addRemovalCheck(std::bind_front(&Worktrees::checkNone, &worktrees));
    terminals.serve(server);
    roster.serve(server);
    checkpoints.serve(server);
    worktrees.serve(server);
    steering.serve(server);

    const phone::Chats chats{.records = records,
                             .methods = conversationMethods,
                             .turns = turns,
                             .outbox = outbox,
                             .search = search,
                             .providers = providers,
                             .roster = roster};
    Phones phones{
        database,    settings,
        keys,        chats,
        permissions, [&](rpc::Server& gateway) { phone::serveDesk(gateway, &desk, &telemetry, &settings); }};
    if (const auto loaded = phones.load(); !loaded)
        return loaded;
    QObject::connect(&conversations, &Conversations::removed, &phones, &Phones::refresh);
    QObject::connect(&scrubber, &Scrubber::rewritten, &phones, &Phones::refresh);
    QObject::connect(&terminals, &Terminals::left, &phones, &Phones::refresh);
    phones.serve(server);

    Shutdown shutdown{database, autosave, problems};
    shutdown.setFirst([&] { return phones.finish(); });
    shutdown.add([&] { return turns.stopAll(); });
    shutdown.add([&] { return providers.releaseAll(); });
    shutdown.add([&] { return voice.shutDown(); });
    shutdown.add([&] { return memory.close(); });
    QObject::connect(&shutdown, &Shutdown::began, &server, &rpc::Server::stopAccepting);
    onTerminationSignal(&shutdown, [&] { shutdown.run(); });

    serve(server, settings);
    serve(server, approvals);
    serve(server, providers);
    serve(server, keys);
    voice.serve(server);
    serve(server, takeovers);
    serve(server, drafts);
    serve(server, outbox);
    serve(server, queues);
    serve(server, folders);
    serve(server, search);
    serve(server, telemetry);
    serve(server, web);
    conversationMethods.serve(server);
    memory.serve(server);
    server.forward(protocol::problemsChanged, &problems, &Problems::changed);
    server.forward(protocol::brokerStopping, &shutdown, &Shutdown::began);
    server.add(protocol::quitBroker, [&] { return shutdown.run(); });
    server.add(protocol::protocolSchema, [&] { return QJsonValue{server.schema(phones.schema())}; });
    server.add(protocol::subscribe, [&](const protocol::SubscribeParams& params, rpc::Peer& peer) {
        peer.subscribe(text::normalisedId(params.conversation.value_or(QString{})));
        return protocol::Snapshot{.conversations = conversations.page({}),
                                  .approvals = approvals.list(),
                                  .providers = providers.list(),
                                  .settings = settings.list(),
                                  .problems = problems.all()};
    });
    server.add(protocol::brokerStatus, [&] {
        return protocol::BrokerStatus{.pid = QCoreApplication::applicationPid(),
                                      .version = u"" CERE_VERSION ""_s,
                                      .stateDirectory = paths::stateDirectory(),
                                      .conversations = conversations.count(),
                                      .working = turns.running().size(),
                                      .waiting = approvals.list().size(),
                                      .problems = problems.all()};
    });

    if (const auto listening = server.listen(rpc::brokerService.socketPath()); !listening)
        return listening;
    daemon.reportReady(rpc::brokerService.logPath());
    QCoreApplication::exec();
    server.flush();
    return {};
}

Result<void> startBroker(Daemon& daemon) {
    const auto claimed = rpc::brokerService.claim();
    if (!claimed)
        return fail(claimed.error());
    if (!*claimed) {
        daemon.reportReady(rpc::brokerService.logPath());
        return {};
    }
    const auto database = openState(paths::stateDirectory());
    return database ? runBroker(daemon, **database) : fail(database.error());
}

} // namespace
} // namespace cere

int main(int argc, char** argv) {
    cere::Daemon daemon{argc, argv};
    std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then an error like a full disk, not the end.
    const QCoreApplication application{argc, argv};
    const auto outcome = cere::startBroker(daemon);
    return outcome ? 0 : daemon.reportFailure(outcome.error());
}
