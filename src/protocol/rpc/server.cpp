#include "protocol/rpc/server.h"

#include "base/text.h"
#include "protocol/rpc/ancestry.h"
#include "protocol/rpc/frames.h"
#include "protocol/rpc/service.h"
#include "protocol/rpc/socketpeer.h"

#include <QFile>
#include <QPointer>

namespace cere::rpc {
namespace {

QJsonValue namesOf(Callers callers) {
    QList<Caller> each;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Caller>>([&](auto caller) {
        if (callers.testFlag(caller.value))
            each.append(caller.value);
    });
    return json::write(each);
}

} // namespace

Server::Server(QObject* parent) : QObject(parent) {
    m_listener.setListenBacklogSize(512);
    connect(&m_listener, &QLocalServer::newConnection, this, &Server::acceptPeers);
}

Result<void> Server::listen(const QString& path) {
    QLocalServer::removeServer(path); // The caller holds the service's lock, so this one is stale.
    if (!m_listener.listen(path))
        return fail(ErrorCode::Unavailable,
                    u"Could not listen on %1: %2."_s.arg(path, m_listener.errorString()));
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    return {};
}

void Server::stopAccepting() {
    m_listener.close();
}

void Server::flush() {
    for (auto* peer : std::as_const(m_peers))
        peer->flush();
}

void Server::enrol(Peer* peer) {
    m_peers.append(peer);
    connect(peer, &QObject::destroyed, this, [this, peer] { m_peers.removeOne(peer); });
}

void Server::acceptPeers() {
    while (auto* socket = m_listener.nextPendingConnection()) {
        const auto pid = ownPeer(*socket);
        if (!pid) {
            delete socket;
            continue;
        }
        auto* peer = new SocketPeer{socket, classify(*pid), this};
        enrol(peer);
        connect(peer, &Peer::requested, this,
                [this, peer](const QJsonValue& id, const QString& method, const QJsonValue& params) {
                    dispatch(*peer, id, method, params);
                });
    }
}

void Server::dispatch(Peer& peer, const QJsonValue& id, const QString& method, const QJsonValue& params) {
    const Respond respond = [asker = QPointer{&peer}, id](const Result<QJsonValue>& outcome) {
        if (asker)
            asker->sendReply(id, outcome);
    };
    if (m_listener.isListening())
        call(peer, peer.caller(), method, params, respond);
    else
        respond(fail(stoppingRefusal()));
}

void Server::call(Peer& peer, Caller caller, const QString& method, const QJsonValue& params,
                  const Respond& respond) {
    const auto entry = m_methods.find(method);
    const auto shown = [&] { return text::elided(method, 80); };
    if (entry != m_methods.end() && entry->second.callers.testFlag(caller)) {
        entry->second.run(params, peer, respond);
    } else if (caller != Caller::User && caller != Caller::Agent) {
        respond(fail(ErrorCode::Forbidden, u"A phone may not call %1 like this."_s.arg(shown())));
    } else if (entry == m_methods.end()) {
        respond(fail(ErrorCode::UnknownMethod,
                     u"There is no method “%1”. `cere rpc protocol.schema` lists them."_s.arg(shown())));
    } else {
        respond(fail(ErrorCode::Forbidden,
                     u"A process that an agent or a saved script started may not call %1."_s.arg(method)));
    }
}

void Server::publish(const char* name, Callers hearers, const QString& topic,
                     const std::function<QJsonValue()>& payload) {
    QByteArray frame;
    for (auto* peer : std::as_const(m_peers)) {
        if (!hearers.testFlag(peer->caller()) || !peer->wants(topic))
            continue;
        if (frame.isEmpty())
            frame = eventFrame(name, payload());
        peer->send(frame);
    }
}

QJsonObject Server::schema(const QJsonObject& others) const {
    auto methods = others["methods"_L1].toObject();
    for (const auto& [name, method] : m_methods) {
        methods.insert(name, QJsonObject{{"summary", method.summary},
                                         {"callers", namesOf(method.callers)},
                                         {"params", method.paramsSchema()},
                                         {"result", method.replySchema()}});
    }
    auto events = others["events"_L1].toObject();
    for (const auto& [name, event] : m_events)
        events.insert(name, QJsonObject{{"summary", event.summary},
                                        {"hearers", namesOf(event.hearers)},
                                        {"params", event.schema()}});
    return {{"methods", methods}, {"events", events}};
}

} // namespace cere::rpc
