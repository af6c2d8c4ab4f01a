#include "broker/phone/wire/connection.h"

#include "protocol/rpc/frames.h"

namespace cere::phone {
namespace {

constexpr auto strangerTime = 10s;
constexpr qsizetype strangerMessageSize = 2048;
/// A challenge, a pairing and a sign-in.
constexpr int strangerMessages = 3;
constexpr qint64 strangerBacklog = qint64{256} * 1024;
/// Above the longest page of a transcript.
constexpr qint64 phoneBacklog = qint64{32} * 1024 * 1024;

} // namespace

Connection::Connection(QSslSocket* socket, const Site& site)
    : m_socket(socket), m_site(site), m_address(socket->peerAddress()) {
    socket->setReadBufferSize(2 * RequestHead::limit);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    connect(socket, &QSslSocket::readyRead, this, &Connection::readRequests);
    connect(socket, &QSslSocket::disconnected, this, &Connection::end);
    connect(socket, &QSslSocket::errorOccurred, this, &Connection::end);
    m_deadline.setSingleShot(true);
    m_deadline.callOnTimeout(this, &Connection::end);
    m_deadline.start(strangerTime);
    socket->startServerEncryption();
}

Connection::~Connection() {
    m_ended = true;
    m_web.reset();
    delete m_socket;
}

qint64 Connection::unsent() const {
    return m_socket->bytesToWrite() + m_socket->encryptedBytesToWrite();
}

void Connection::readRequests() {
    while (!m_ended && !m_upgrader) {
        const auto arrived = m_socket->peek(RequestHead::limit);
        const auto length = arrived.indexOf(RequestHead::ending);
        if (length < 0 && arrived.size() < RequestHead::limit)
            return;
        const auto request = length < 0 ? std::nullopt : RequestHead::parse(arrived.first(length));
        if (!request || unsent() > strangerBacklog) {
            end();
        } else if (m_site.admitsSocket(*request)) {
            upgrade();
        } else {
            m_socket->skip(length + RequestHead::ending.size());
            m_socket->write(m_site.responseTo(*request));
        }
    }
}

void Connection::upgrade() {
    m_upgrader = std::make_unique<QWebSocketServer>(QString{}, QWebSocketServer::NonSecureMode);
    connect(m_upgrader.get(), &QWebSocketServer::newConnection, this, [this] {
        m_web.reset(m_upgrader->nextPendingConnection());
        limitMessages(strangerMessageSize);
        connect(m_web.get(), &QWebSocket::textMessageReceived, this, &Connection::take);
        connect(m_web.get(), &QWebSocket::binaryMessageReceived, this, &Connection::end);
        // Each ping is answered, and a client that does not read would let the answers pile up.
        connect(m_socket, &QSslSocket::readyRead, this, [this] {
            if (!m_trusted && unsent() > strangerBacklog)
                end();
        });
    });
    m_upgrader->handleConnection(m_socket);
}

void Connection::limitMessages(qsizetype bytes) {
    m_web->setMaxAllowedIncomingFrameSize(bytes);
    m_web->setMaxAllowedIncomingMessageSize(bytes);
}

void Connection::take(const QString& message) {
    if (!m_trusted && ++m_messages > strangerMessages)
        end();
    if (!m_ended)
        emit received(message.toUtf8());
}

void Connection::trust() {
    if (m_ended || !m_web)
        return;
    m_trusted = true;
    m_deadline.stop();
    m_web->setReadBufferSize(0); // A frame is read only once all of it has come.
    limitMessages(rpc::requestLimit);
}

void Connection::send(const QByteArray& message) {
    if (m_ended || !m_web)
        return;
    if (unsent() > phoneBacklog)
        end();
    else
        m_web->sendTextMessage(QString::fromUtf8(message));
}

void Connection::end() {
    if (std::exchange(m_ended, true))
        return;
    if (m_socket) {
        m_socket->flush();
        // Not within one of the socket's own signals.
        QMetaObject::invokeMethod(m_socket, &QSslSocket::abort, Qt::QueuedConnection);
    }
    emit ended();
}

} // namespace cere::phone
