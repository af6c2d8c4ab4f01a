#pragma once

#include "broker/phone/access.h"
#include "broker/phone/alerts.h"
#include "broker/phone/chatmethods.h"
#include "broker/phone/ledger.h"
#include "broker/phone/registry.h"

namespace cere {

namespace phone {
class Gateway;
}

/// Phone access as the desktop manages it. While it is off there is no port, thread or library.
class Phones : public QObject {
    Q_OBJECT
public:
    /// `serveMore` adds methods for phones, if the gateway is ever made.
    Phones(sql::Database& database, const Settings& settings, Keys& keys, const phone::Chats& chats,
           const Permissions& permissions, std::function<void(rpc::Server&)> serveMore);
    ~Phones() override;
    Q_DISABLE_COPY_MOVE(Phones)

    Result<void> load();
    void serve(rpc::Server& server);
    /// The methods and events that phones get.
    QJsonObject schema();
    /// Has every phone read everything again, after something was removed.
    void refresh();
    /// Takes no more requests, and waits for the commands that are running.
    Task<bool> finish();

signals:
    void changed(const cere::protocol::GatewayStatus& status);

private:
    phone::Gateway& gateway();
    void serveOwnMethods(rpc::Server& server);
    void followSettings();
    protocol::GatewayStatus status() const;
    Task<protocol::GatewayStatus> settledStatus();
    void announce();
    Task<Result<protocol::PairingOffer>> offer();
    Task<Result<void>> confirm(protocol::PhoneRef ref);
    Task<Result<QList<protocol::PhoneAction>>> actionsOf(protocol::PhoneRef ref);
    void stopUngrantedTurns();
    void watchForAlerts();
    /// Whether a phone that may read it would have to be told, since its app is closed.
    bool isMissed(const QString& conversation) const;

    const Settings& m_settings;
    phone::Chats m_chats;
    phone::Facts m_facts;
    std::function<void(rpc::Server&)> m_serveMore;
    phone::Registry m_registry;
    phone::Ledger m_ledger;
    phone::Alerts m_alerts;
    std::unique_ptr<phone::Gateway> m_gateway;
};

} // namespace cere
