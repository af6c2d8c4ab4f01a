#pragma once

#include "base/alarm.h"
#include "broker/phone/entrance.h"
#include "broker/phone/wire.h"

namespace cere::phone {

/// The port, and the sessions on it. It is made when it is first turned on.
class Gateway : public QObject {
    Q_OBJECT
public:
    Gateway(const Registry& registry, Ledger& ledger, const Approvals& approvals, Facts facts);
    ~Gateway() override { close(); }
    Q_DISABLE_COPY_MOVE(Gateway)

    /// A server with no socket, which has only the methods and events that phones get.
    rpc::Server& server() { return m_server; }
    /// Null until it has been opened.
    const Wire* wire() const { return m_wire; }

    /// Does nothing if it is open with the same set-up.
    Task<> open(WireSetup setup);
    void close();
    /// Waits until it has opened or failed to, and has her look to show.
    Task<> settle();
    /// Refuses every request from now on.
    void stopAccepting() { m_accepting = false; }
    /// Serves the avatar's colours and portrait.
    Task<> wear(QString avatar);
    const QString& worn() const { return m_worn; }
    /// Has every phone read everything again.
    void refreshPhones() { m_announceStale(); }

    Result<protocol::PairingOffer> offer();
    Pairing& pairing() { return m_pairing; }
    void cancelPairing();

    /// All but `phones`.
    protocol::GatewayStatus status() const;
    bool isConnected(const QString& phone) const;

signals:
    void changed();

private:
    Result<void> loadWire();
    /// Keeps `settle()` waiting for as long as the result lasts.
    auto holdUnsettled();
    void take(qint64 link, const QByteArray& message);
    void dispatch(const std::shared_ptr<Session>& session, const QJsonValue& id, const QString& method,
                  const QJsonValue& params);
    void dropOlderLinks(const QString& phone);
    void dropRevoked();
    void publishLook();

    const Registry& m_registry;
    Facts m_facts;
    rpc::Server m_server;
    Pairing m_pairing;
    Entrance m_entrance;
    std::function<void()> m_announceStale;
    Alarm m_offerEnd{[this] { cancelPairing(); }};
    Wire* m_wire = nullptr;
    std::optional<WireSetup> m_setup;
    std::optional<Result<QString>> m_opened; ///< Nothing while it is closed or opening.
    quint64 m_openings = 0;
    QList<Promise<bool>> m_underWay;                       ///< Openings and changes of look.
    std::map<qint64, std::shared_ptr<Session>> m_sessions; ///< By link, so oldest first.
    QString m_avatar;
    QString m_worn; ///< The avatar that `m_look` is of.
    QHash<QString, QByteArray> m_look;
    bool m_accepting = true;
};

} // namespace cere::phone
