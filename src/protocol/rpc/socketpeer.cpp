#include "protocol/rpc/socketpeer.h"

#include "protocol/rpc/frames.h"

namespace cere::rpc {
namespace {

/// A client with this much unread is dropped once it has read nothing for `stallLimit`.
constexpr qint64 backlogLimit = qint64{16} * 1024 * 1024;
constexpr auto stallLimit = 2s;
/// With this much, it is dropped even if it still reads.
constexpr qint64 hopelessBacklog = qint64{256} * 1024 * 1024;

} // namespace

SocketPeer::SocketPeer(QLocalSocket* socket, Origin origin, QObject* parent)
    : Peer(origin, parent), m_socket(socket), m_lines(requestLimit) {
    m_socket->setParent(this);
    connect(m_socket, &QLocalSocket::readyRead, this, &SocketPeer::readRequests);
    connect(m_socket, &QLocalSocket::disconnected, this, &QObject::deleteLater);
    connect(m_socket, &QLocalSocket::bytesWritten, this, [this] {
        m_stall.stop();
        watchBacklog();
    });
    m_stall.setSingleShot(true);
    m_stall.callOnTimeout(m_socket, &QLocalSocket::abort);
}

void SocketPeer::readRequests() {
    m_lines.append(m_socket->readAll());
    while (const auto line = m_lines.next()) {
        if (line->oversized)
            sendReply(QJsonValue::Null, fail(oversizedRequest()));
        else if (!QByteArrayView{line->bytes}.trimmed().isEmpty())
            receive(line->bytes);
    }
}

void SocketPeer::send(const QByteArray& frame) {
    if (m_socket->bytesToWrite() > hopelessBacklog)
        m_socket->abort();
    if (m_socket->state() != QLocalSocket::ConnectedState)
        return;
    m_socket->write(frame);
    watchBacklog();
}

void SocketPeer::watchBacklog() {
    if (m_socket->bytesToWrite() > backlogLimit && !m_stall.isActive())
        m_stall.start(stallLimit);
}

} // namespace cere::rpc
