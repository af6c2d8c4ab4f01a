#pragma once

#include "broker/phone/ledger.h"
#include "broker/phone/registry.h"
#include "broker/phone/session.h"
#include "protocol/phoneapp.h"

namespace cere {
class Approvals;
}

namespace cere::phone {

/// Everything that takes a signature: pairing, signing in, and commands.
class Entrance : public QObject {
    Q_OBJECT
public:
    Entrance(rpc::Server& server, const Registry& registry, Pairing& pairing, Ledger& ledger,
             const Approvals& approvals);

signals:
    void claimed();
    void signedIn(const QString& phone);

private:
    Result<protocol::PairingClaim> pair(const protocol::PairParams& params, Session& session);
    Task<Result<void>> signIn(protocol::SignInParams params, std::shared_ptr<Session> session);
    Task<Result<QJsonValue>> run(protocol::SignedCommand command, std::shared_ptr<Session> session);
    QString projectNamedIn(const QJsonValue& params, const Access& access) const;

    rpc::Server& m_server;
    const Registry& m_registry;
    Pairing& m_pairing;
    Ledger& m_ledger;
    const Approvals& m_approvals;
};

} // namespace cere::phone
