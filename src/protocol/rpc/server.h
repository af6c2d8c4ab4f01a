#pragma once

#include "base/async.h"
#include "protocol/rpc/peer.h"

#include <QLocalServer>

#include <map>

namespace cere::rpc {

/// Serves typed methods and events on a private socket. Handlers never see JSON.
class Server : public QObject {
    Q_OBJECT
public:
    using Respond = std::function<void(const Result<QJsonValue>&)>;

    explicit Server(QObject* parent = nullptr);

    Result<void> listen(const QString& path);
    /// Takes no more connections or requests. Replies and events still go out.
    void stopAccepting();
    /// Hands what is queued to the kernel, before the program ends.
    void flush();

    /// For a client that is not on the socket: gives it events for as long as it lasts.
    void enrol(Peer* peer);
    /// Runs a method, if its declaration opens it to `caller`.
    void call(Peer& peer, Caller caller, const QString& method, const QJsonValue& params,
              const Respond& respond);

    /// `handler` takes the parameters (or nothing), and the `Peer&` too if it wants. It gives the reply or
    /// void, perhaps in a `Result`, perhaps in a `Task`.
    template <class Params, class Reply, class Handler>
    void add(Method<Params, Reply> method, Handler handler) {
        m_methods[QLatin1StringView{method.name}] = {
            .summary = method.summary,
            .callers = method.callers,
            .paramsSchema = json::schema<Params>,
            .replySchema = json::schema<Reply>,
            .run = [handler = std::move(handler)](const QJsonValue& raw, Peer& peer, const Respond& respond) {
                const auto params = json::read<Params>(raw, u"params"_s, json::UnknownFields::Refuse);
                if (params)
                    deliver<Reply>([&] { return invoke(handler, *params, peer); }, respond);
                else
                    respond(fail(params.error()));
            }};
    }

    /// Publishes `event` whenever `signal` is emitted. If the payload has a `topic()`, clients can filter by
    /// it.
    template <class Payload, class Sender>
    void forward(Event<Payload> event, const Sender* sender, void (Sender::*signal)(const Payload&)) {
        connect(sender, signal, this, [publish = publisher(event)](const Payload& payload) {
            if constexpr (requires { payload.topic(); })
                publish(payload, payload.topic());
            else
                publish(payload, {});
        });
    }

    /// Gives a function that publishes `event`, with a payload and a topic.
    template <class Payload>
    auto publisher(Event<Payload> event) {
        m_events[QLatin1StringView{event.name}] = {
            .summary = event.summary, .hearers = event.hearers, .schema = json::schema<Payload>};
        return [this, event](const Payload& payload, const QString& topic) {
            publish(event.name, event.hearers, topic, [&] { return json::write(payload); });
        };
    }

    /// Every method and event, with JSON Schemas, added to those of `others`.
    QJsonObject schema(const QJsonObject& others = {}) const;

private:
    using SchemaOf = QJsonObject (*)();
    struct MethodEntry {
        const char* summary = nullptr;
        Callers callers;
        SchemaOf paramsSchema = nullptr;
        SchemaOf replySchema = nullptr;
        std::function<void(const QJsonValue&, Peer&, const Respond&)> run;
    };
    struct EventEntry {
        const char* summary = nullptr;
        Callers hearers;
        SchemaOf schema = nullptr;
    };

    template <class Handler, class Params>
    static auto invoke(const Handler& handler, const Params& params, Peer& peer) {
        if constexpr (std::is_same_v<Params, Nothing> && std::is_invocable_v<Handler>)
            return handler();
        else if constexpr (std::is_invocable_v<Handler, Params>)
            return handler(params);
        else
            return handler(params, peer);
    }

    template <class Reply, class Produce, class Outcome = std::invoke_result_t<Produce>>
    static void deliver(const Produce& produce, const Respond& respond) {
        if constexpr (std::is_void_v<Outcome>) {
            produce();
            respond(QJsonObject{});
        } else if constexpr (boost::mp11::mp_similar<Outcome, Task<int>>::value) {
            deliverLater<Reply>(produce(), respond);
        } else if constexpr (std::is_same_v<Outcome, Result<void>>) {
            const auto outcome = produce();
            respond(outcome ? Result<QJsonValue>{QJsonObject{}} : fail(outcome.error()));
        } else {
            const Result<Reply> outcome = produce();
            respond(outcome ? Result<QJsonValue>{json::write(*outcome)} : fail(outcome.error()));
        }
    }

    template <class Reply, class Outcome>
    static Task<> deliverLater(Task<Outcome> task, Respond respond) {
        const auto outcome = co_await task;
        deliver<Reply>([&]() -> Outcome { return outcome; }, respond);
    }

    void acceptPeers();
    void dispatch(Peer& peer, const QJsonValue& id, const QString& method, const QJsonValue& params);
    void publish(const char* name, Callers hearers, const QString& topic,
                 const std::function<QJsonValue()>& payload);

    QLocalServer m_listener;
    QList<Peer*> m_peers;
    std::map<QString, MethodEntry> m_methods;
    std::map<QString, EventEntry> m_events;
};

} // namespace cere::rpc
