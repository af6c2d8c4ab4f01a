#include "protocol/rpc/server.h"

#include "base/text.h"
#include "protocol/rpc/ancestry.h"
#include "protocol/rpc/frames.h"
#include "protocol/rpc/service.h"

#include <QFile>
#include <QPointer>

namespace cere::rpc {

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

void Server::acceptPeers() {
    while (auto* socket = m_listener.nextPendingConnection()) {
        const auto pid = ownPeer(*socket);
        if (!pid) {
            delete socket;
            continue;
        }
        auto* peer = new Peer{socket, classify(*pid), this};
        m_peers.append(peer);
        connect(peer, &QObject::destroyed, this, [this, peer] { m_peers.removeOne(peer); });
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
    const auto entry = m_methods.find(method);
    if (!m_listener.isListening()) {
        respond(fail(ErrorCode::Unavailable, u"Cere is stopping. Try again in a moment."_s));
    } else if (entry == m_methods.end()) {
        respond(fail(ErrorCode::UnknownMethod,
                     u"There is no method “%1”. `cere rpc protocol.schema` lists them."_s.arg(
                         text::elided(method, 80))));
    } else if (!entry->second.callers.testFlag(peer.caller())) {
        respond(fail(ErrorCode::Forbidden,
                     u"A process that an agent or a saved script started may not call %1."_s.arg(method)));
    } else {
        entry->second.run(params, peer, respond);
    }
}

void Server::publish(const char* name, const QString& topic, const std::function<QJsonValue()>& payload) {
    QByteArray frame;
    for (auto* peer : std::as_const(m_peers)) {
        if (!peer->wants(topic))
            continue;
        if (frame.isEmpty())
            frame = eventFrame(name, payload());
        peer->sendEvent(frame);
    }
}

QJsonObject Server::schema() const {
    QJsonObject methods;
    for (const auto& [name, method] : m_methods) {
        QList<Caller> callers;
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<Caller>>([&](auto caller) {
            if (method.callers.testFlag(caller.value))
                callers.append(caller.value);
        });
        methods.insert(name, QJsonObject{{"summary", method.summary},
                                         {"callers", json::write(callers)},
                                         {"params", method.paramsSchema()},
                                         {"result", method.replySchema()}});
    }
    QJsonObject events;
    for (const auto& [name, event] : m_events)
        events.insert(name, QJsonObject{{"summary", event.summary}, {"params", event.schema()}});
    return {{"methods", methods}, {"events", events}};
}

} // namespace cere::rpc
