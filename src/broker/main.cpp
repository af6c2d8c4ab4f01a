// cere-broker [--detach]: owns all state and all work.

#include "base/daemon.h"
#include "base/paths.h"
#include "base/text.h"
#include "broker/features.h"
#include "broker/shutdown.h"
#include "broker/storage/schema.h"
#include "protocol/rpc/server.h"
#include "protocol/rpc/service.h"

#include <QCoreApplication>

#include <csignal>

namespace cere {
namespace {

void serveOverviews(rpc::Server& server, Stores& stores, Chat& chat) {
    server.add(protocol::subscribe, [&](const protocol::SubscribeParams& params, rpc::Peer& peer) {
        peer.subscribe(text::normalisedId(params.conversation.value_or(QString{})));
        return protocol::Snapshot{.conversations = stores.conversations.page({}),
                                  .approvals = stores.approvals.list(),
                                  .providers = chat.providers.list(),
                                  .settings = stores.settings.list(),
                                  .problems = stores.problems.all()};
    });
    server.add(protocol::brokerStatus, [&] {
        return protocol::BrokerStatus{.pid = QCoreApplication::applicationPid(),
                                      .version = u"" CERE_VERSION ""_s,
                                      .stateDirectory = paths::stateDirectory(),
                                      .conversations = stores.conversations.count(),
                                      .working = chat.turns.running().size(),
                                      .waiting = stores.approvals.list().size(),
                                      .problems = stores.problems.all()};
    });
}

void planShutdown(Shutdown& shutdown, rpc::Server& server, Features& features) {
    shutdown.setFirst([&] { return features.phones.finish(); });
    shutdown.add([&] { return features.chat.turns.stopAll(); });
    shutdown.add([&] { return features.chat.providers.releaseAll(); });
    shutdown.add([&] { return features.voice.shutDown(); });
    shutdown.add([&] { return features.memory.close(); });
    QObject::connect(&shutdown, &Shutdown::began, &server, &rpc::Server::stopAccepting);
    onTerminationSignal(&shutdown, [&] { shutdown.run(); });
    server.forward(protocol::brokerStopping, &shutdown, &Shutdown::began);
    server.add(protocol::quitBroker, [&] { return shutdown.run(); });
}

Result<void> runBroker(Daemon& daemon, sql::Database& database) {
    rpc::Server server;
    Stores stores{database};
    if (const auto loaded = stores.load(); !loaded)
        return loaded;
    Chat chat{stores};
    if (const auto loaded = chat.load(); !loaded)
        return loaded;
    Features features{chat};
    if (const auto loaded = features.load(); !loaded)
        return loaded;
    Shutdown shutdown{database, stores.autosave, stores.problems};
    planShutdown(shutdown, server, features);

    stores.serve(server);
    chat.serve(server);
    features.serve(server);
    serveOverviews(server, stores, chat);
    server.add(protocol::protocolSchema, [&] { return QJsonValue{server.schema(features.phones.schema())}; });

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
