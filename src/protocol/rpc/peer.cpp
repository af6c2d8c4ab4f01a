#include "protocol/rpc/peer.h"

#include "protocol/rpc/frames.h"

namespace cere::rpc {
namespace {

/// A client with this much unread is dropped once it has read nothing for `stallLimit`.
constexpr qint64 backlogLimit = qint64{16} * 1024 * 1024;
constexpr auto stallLimit = 2s;
/// With this much, it is dropped even if it still reads.
constexpr qint64 hopelessBacklog = qint64{256} * 1024 * 1024;

} // namespace

Peer::Peer(QLocalSocket* socket, Origin origin, QObject* parent)
    : QObject(parent), m_socket(socket), m_origin(origin), m_lines(requestLimit) {
    m_socket->setParent(this);
    connect(m_socket, &QLocalSocket::readyRead, this, &Peer::readRequests);
    connect(m_socket, &QLocalSocket::disconnected, this, &QObject::deleteLater);
    connect(m_socket, &QLocalSocket::bytesWritten, this, [this] {
        m_stall.stop();
        watchBacklog();
    });
    m_stall.setSingleShot(true);
    m_stall.callOnTimeout(m_socket, &QLocalSocket::abort);
}

bool Peer::wants(const QString& topic) const {
    return m_topic && (m_topic->isEmpty() || topic.isEmpty() || m_topic == topic);
}

void Peer::sendReply(const QJsonValue& id, const Result<QJsonValue>& outcome) {
    if (!id.isUndefined())
        send(replyFrame(id, outcome));
}

void Peer::readRequests() {
    m_lines.append(m_socket->readAll());
    while (const auto line = m_lines.next()) {
        if (line->oversized)
            sendReply(QJsonValue::Null, fail(oversizedRequest()));
        else if (!QByteArrayView{line->bytes}.trimmed().isEmpty())
            handle(line->bytes);
    }
}

void Peer::handle(const QByteArray& line) {
    const auto parsed = json::parse(line);
    if (!parsed) {
        sendReply(QJsonValue::Null, parsed);
        return;
    }
    const auto id = (*parsed)["id"_L1];
    const auto method = (*parsed)["method"_L1];
    const auto params = (*parsed)["params"_L1];
    if (!method.isString()) {
        sendReply(id.isUndefined() ? QJsonValue{} : id,
                  fail(ErrorCode::InvalidRequest, u"A request is one JSON object with a method name."_s));
        return;
    }
    emit requested(id, method.toString(), params.isUndefined() || params.isNull() ? QJsonObject{} : params);
}

void Peer::send(const QByteArray& frame) {
    if (m_socket->bytesToWrite() > hopelessBacklog)
        m_socket->abort();
    if (m_socket->state() != QLocalSocket::ConnectedState)
        return;
    m_socket->write(frame);
    watchBacklog();
}

void Peer::watchBacklog() {
    if (m_socket->bytesToWrite() > backlogLimit && !m_stall.isActive())
        m_stall.start(stallLimit);
}

} // namespace cere::rpc
