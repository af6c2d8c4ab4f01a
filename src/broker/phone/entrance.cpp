#include "broker/phone/entrance.h"

#include "broker/permissions/approvals.h"

namespace cere::phone {
namespace {

auto badSignature() {
    return forbidden(u"The signature is not this phone's."_s);
}

auto notPaired() {
    return forbidden(
        u"This phone is not paired, or its grants have lapsed. See Settings > Cere Mobile on the desktop."_s);
}

std::shared_ptr<Session> sessionOf(rpc::Peer& peer) {
    return static_cast<Session&>(peer).shared_from_this();
}

} // namespace

Entrance::Entrance(rpc::Server& server, const Registry& registry, Pairing& pairing, Ledger& ledger,
                   const Approvals& approvals)
    : m_server(server), m_registry(registry), m_pairing(pairing), m_ledger(ledger), m_approvals(approvals) {
    server.add(protocol::getChallenge, [](rpc::Nothing, rpc::Peer& peer) {
        return protocol::Challenge{.challenge = sessionOf(peer)->challenge()};
    });
    server.add(protocol::claimOffer, [this](const protocol::PairParams& params, rpc::Peer& peer) {
        return pair(params, *sessionOf(peer));
    });
    server.add(protocol::signIn, [this](const protocol::SignInParams& params, rpc::Peer& peer) {
        return signIn(params, sessionOf(peer));
    });
    server.add(protocol::runCommand, [this](const protocol::SignedCommand& command, rpc::Peer& peer) {
        return run(command, sessionOf(peer));
    });
}

Result<protocol::PairingClaim> Entrance::pair(const protocol::PairParams& params, Session& session) {
    const auto now = QDateTime::currentMSecsSinceEpoch();
    if (m_pairing.isOffered(now) && !session.isProven(params.key.value, protocol::claimOffer.name,
                                                      {params.offer.value}, params.signature.value))
        return badSignature();
    const auto claim = m_pairing.claim(params.offer.value, params.name.value, params.key.value, now);
    if (claim)
        emit claimed();
    return claim;
}

Task<Result<void>> Entrance::signIn(protocol::SignInParams params, std::shared_ptr<Session> session) {
    const auto& phone = params.phone.value;
    const auto candidate = m_pairing.candidate(QDateTime::currentMSecsSinceEpoch());
    const bool waits = candidate && candidate->claim.phone == phone;
    const auto key = waits ? candidate->key : m_registry.current(phone).value_or(Paired{}).key;
    if (key.isEmpty() || !session->isProven(key, protocol::signIn.name, {phone}, params.signature.value))
        co_return notPaired();
    session->trust();
    if (waits && !co_await candidate->accepted)
        co_return forbidden(u"The pairing was not confirmed on the desktop."_s);
    session->signIn(phone);
    emit signedIn(phone);
    co_return {};
}

/// For the record alone. What a command may do is decided by its method.
QString Entrance::projectNamedIn(const QJsonValue& params, const Access& access) const {
    const auto conversation =
        params["conversation"_L1].toString(m_approvals.askerOf(params["approval"_L1].toString()));
    const auto named = params["project"_L1].toString();
    return access.holds(named, protocol::rights::read) && !named.isEmpty()
               ? named
               : access.projectOf(conversation).value_or(QString{});
}

Task<Result<QJsonValue>> Entrance::run(protocol::SignedCommand command, std::shared_ptr<Session> session) {
    const auto& method = command.method.value;
    const auto paired = m_registry.current(session->phone());
    if (!paired)
        co_return notPaired();
    // Without line ends in the first two, no other command has the same lines.
    if ((command.command.value + method).contains(u'\n') ||
        !session->isProven(paired->key, protocol::runCommand.name,
                           {command.command.value, method, command.params}, command.signature.value))
        co_return badSignature();
    const auto params = json::parse(command.params.toUtf8());
    if (!params)
        co_return params;
    const auto call = [server = &m_server, session, method, params = *params] {
        const Ledger::Outcome outcome;
        server->call(*session, rpc::Caller::SigningPhone, method, params,
                     std::bind_front(&Ledger::Outcome::resolve, outcome));
        return outcome;
    };
    const Ledger::Command entry{.phone = session->phone(),
                                .id = command.command.value,
                                .method = method,
                                .project = projectNamedIn(*params, session->access()),
                                .run = call};
    co_return co_await m_ledger.submit(entry);
}

} // namespace cere::phone
