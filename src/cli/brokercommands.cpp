#include "base/process.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/results.h"
#include "protocol/broker.h"
#include "protocol/interface.h"

namespace cere::cli {
namespace {

using OwnedClient = QScopedPointer<rpc::Client, QScopedPointerDeleteLater>;

Outcome printStatus(Invocation* invocation) {
    if (invocation->has(u"waybar"_s))
        co_return co_await streamForWaybar(invocation);
    const auto broker = co_await invocation->call(protocol::brokerStatus);
    if (!broker)
        co_return fail(broker.error());
    const OwnedClient client{new rpc::Client{rpc::interfaceService}};
    client->connectIfRunning();
    const auto interface = co_await client->call(protocol::interfaceStatus);

    if (invocation->wantsJson()) {
        console::printJson(QJsonObject{{"broker", json::write(*broker)},
                                       {"interface", interface ? json::write(*interface) : QJsonValue{}}});
        co_return {};
    }
    QList<QStringList> rows{
        {u"Broker"_s, u"version %1, process %2"_s.arg(broker->version).arg(broker->pid)},
        {u"Interface"_s,
         interface ? u"process %1, on %2"_s.arg(interface->pid).arg(interface->surfaces) : u"not running"_s},
        {u"State"_s, broker->stateDirectory},
        {u"Conversations"_s, u"%1, of which %2 working"_s.arg(broker->conversations).arg(broker->working)},
        {u"Approvals"_s, u"%1 waiting"_s.arg(broker->waiting)}};
    for (const auto& problem : broker->problems)
        rows.append({u"Problem"_s, problem.message});
    console::printTable(rows);
    co_return {};
}

/// Calls a service's quit method if it is running, and waits until its process has gone.
template <class Reply>
Task<Result<Reply>> quitService(rpc::Service service, rpc::Method<rpc::Nothing, Reply> method) {
    const OwnedClient client{new rpc::Client{service}};
    if (!client->connectIfRunning())
        co_return Reply{};
    const auto pid = client->servicePid();
    const auto reply = co_await client->call(method);
    const bool leaving = reply || reply.error().code == ErrorCode::Disconnected ||
                         reply.error().code == ErrorCode::Unavailable;
    if (!leaving && reply.error().code != ErrorCode::Timeout)
        co_return reply;
    if (leaving && (pid == 0 || co_await waitForExit(pid, 11s)))
        co_return reply.value_or(Reply{});
    co_return fail(ErrorCode::Timeout, u"%1 is not responding. End it with `kill -KILL %2`."_s
                                           .arg(QLatin1StringView{service.program})
                                           .arg(pid));
}

Outcome quit(Invocation* invocation) {
    // The interface goes first, or it might start a broker again.
    const auto interface = co_await quitService(rpc::interfaceService, protocol::quitInterface);
    const auto broker = co_await quitService(rpc::brokerService, protocol::quitBroker);
    if (!interface || !broker)
        co_return fail(broker ? interface.error() : broker.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*broker));
    if (!broker->confirmed)
        co_return fail(ErrorCode::Unavailable,
                       u"Cere has quit, but could not confirm that everything it started has ended."_s);
    co_return {};
}

Outcome restart(Invocation* invocation) {
    const OwnedClient interface{new rpc::Client{rpc::interfaceService}};
    const bool wasShown = rpc::Client{rpc::interfaceService}.connectIfRunning();
    const auto ended = co_await quit(invocation);
    auto started = co_await invocation->broker().connectOrStart();
    if (started && wasShown)
        started = co_await interface->connectOrStart();
    co_return started ? ended : started;
}

Outcome callAnyMethod(Invocation* invocation) {
    const auto given = invocation->word(1).trimmed();
    const auto params = json::parse(given.isEmpty() ? "{}"_ba : given.toUtf8());
    if (!params)
        co_return fail(params.error());
    if (const auto connected = co_await invocation->broker().connectOrStart(); !connected)
        co_return connected;
    const auto reply = co_await invocation->broker().callByName(invocation->word(0).trimmed(), *params);
    if (!reply)
        co_return fail(reply.error());
    console::printJson(*reply);
    co_return {};
}

Outcome watchEvents(Invocation* invocation) {
    const auto printEvent = [](const QString& name, const QJsonValue& params) {
        console::printJson(QJsonObject{{"method", name}, {"params", params}});
    };
    const auto conversation = co_await conversationNamed(invocation);
    if (!conversation)
        co_return fail(conversation.error());
    const protocol::SubscribeParams params{.conversation = *conversation};
    const auto snapshot = co_await invocation->call(protocol::subscribe, params);
    if (!snapshot)
        co_return fail(snapshot.error());
    printEvent(u"snapshot"_s, json::write(*snapshot));

    auto& broker = invocation->broker();
    const Promise<bool> closed;
    const Promise<bool> announced;
    QObject::connect(&broker, &rpc::Client::notified, &broker, printEvent);
    QObject::connect(&broker, &rpc::Client::disconnected, &broker, [closed] { closed.resolve(true); });
    broker.on(protocol::brokerStopping, &broker, [announced](rpc::Nothing) { announced.resolve(true); });
    co_await closed;
    if (!announced.isResolved())
        co_return fail(ErrorCode::Disconnected,
                       u"The connection to Cere ended. Watch again for a new snapshot."_s);
    co_return {};
}

} // namespace

QList<Command> brokerCommands() {
    return {{.name = u"status"_s,
             .summary = u"Say what is running, and any problem."_s,
             .options = {{u"waybar"_s, u"Print a line of JSON for a Waybar module at each change."_s}},
             .run = printStatus},
            {.name = u"quit"_s, .summary = u"Stop all work, close Cere, and wait for that."_s, .run = quit},
            {.name = u"restart"_s,
             .summary = u"Stop all work and start Cere again, as after an update."_s,
             .run = restart},
            {.name = u"rpc"_s,
             .arguments = u"METHOD [JSON]"_s,
             .summary = u"Call any method and print its result."_s,
             .details = u"`cere rpc protocol.schema` describes every method and event."_s,
             .minWords = 1,
             .maxWords = 2,
             .run = callAnyMethod},
            {.name = u"watch"_s,
             .arguments = u"[ID]"_s,
             .summary = u"Print a snapshot, then events, one JSON object to a line."_s,
             .details = u"With an ID, events about other conversations are left out."_s,
             .maxWords = 1,
             .run = watchEvents}};
}

} // namespace cere::cli
