#include "protocol/rpc/peer.h"

#include "protocol/rpc/frames.h"

namespace cere::rpc {
namespace {

constexpr qint64 backlogLimit = qint64{16} * 1024 * 1024;

} // namespace

Peer::Peer(QLocalSocket* socket, Caller caller, QObject* parent)
    : QObject(parent), m_socket(socket), m_caller(caller), m_lines(requestLimit) {
    m_socket->setParent(this);
    connect(m_socket, &QLocalSocket::readyRead, this, &Peer::readRequests);
    connect(m_socket, &QLocalSocket::disconnected, this, &QObject::deleteLater);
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
    // One large message is no sign of a stall. A client that is dropped can connect again for a new snapshot.
    if (m_socket->bytesToWrite() > backlogLimit + m_largestFrame)
        m_socket->abort();
    if (m_socket->state() != QLocalSocket::ConnectedState)
        return;
    m_largestFrame = std::max(m_largestFrame, frame.size());
    m_socket->write(frame);
}

} // namespace cere::rpc
