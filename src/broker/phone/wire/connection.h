#pragma once

#include "broker/phone/wire/site.h"

#include <QSslSocket>
#include <QWebSocket>
#include <QWebSocketServer>

namespace cere::phone {

/// One TLS connection, which fetches files and may then become a WebSocket. Until it is trusted it has a few
/// seconds, and room for a few short messages.
class Connection : public QObject {
    Q_OBJECT
public:
    Connection(QSslSocket* socket, const Site& site);
    ~Connection() override;
    Q_DISABLE_COPY_MOVE(Connection)

    const QHostAddress& address() const { return m_address; }
    bool isTrusted() const { return m_trusted; }
    void trust();
    void send(const QByteArray& message);
    /// Sends what is queued if it can, and ends.
    void end();

signals:
    void received(const QByteArray& message);
    void ended();

private:
    void readRequests();
    void upgrade();
    void take(const QString& message);
    void limitMessages(qsizetype bytes);
    qint64 unsent() const;

    QPointer<QSslSocket> m_socket; ///< Qt's WebSocket server may delete it.
    const Site& m_site;
    QHostAddress m_address;
    std::unique_ptr<QWebSocketServer> m_upgrader;
    std::unique_ptr<QWebSocket> m_web;
    QTimer m_deadline;
    int m_messages = 0;
    bool m_trusted = false;
    bool m_ended = false;
};

} // namespace cere::phone
