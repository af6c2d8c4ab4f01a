#pragma once

#include "broker/phone/wire/connection.h"

#include <QSslConfiguration>

namespace cere::phone {

/// Accepts connections on the chosen addresses, and keeps their number down. It lives on the wire's thread.
class Listener : public QObject {
public:
    Listener(const WireSetup& setup, WireEvents events);
    ~Listener() override;
    Q_DISABLE_COPY_MOVE(Listener)

    /// Gives the fingerprint of Cere's own authority, if that is used.
    Result<QString> listen();
    Site& site() { return m_site; }
    /// Null if it has ended.
    Connection* connection(qint64 link) const { return m_connections.value(link); }

private:
    Result<QString> loadCredentials();
    Result<void> listenOn(const QHostAddress& address);
    void accept(qintptr descriptor);
    void makeRoomFor(const QHostAddress& address);

    WireSetup m_setup;
    WireEvents m_events;
    Site m_site;
    QSslConfiguration m_tls;
    QDateTime m_loadedAt;
    QTimer m_tidying{this};
    QMap<qint64, Connection*> m_connections; ///< Oldest first.
};

} // namespace cere::phone
