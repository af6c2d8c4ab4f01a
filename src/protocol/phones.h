#pragma once

#include "protocol/conversations.h"

/// Paired phones, as the desktop manages them. Times are milliseconds since 1970.
namespace cere::protocol {

/// The name under which a token for ntfy is saved.
inline constexpr auto ntfyKey = "ntfy"_L1;

struct PhoneRight {
    QLatin1StringView name;
    QLatin1StringView label;
    QLatin1StringView help;
};

namespace rights {

inline constexpr auto read = "read"_L1;
inline constexpr auto send = "send"_L1;
inline constexpr auto execute = "providers.execute"_L1;
inline constexpr auto approve = "approvals.provider"_L1;
inline constexpr auto desktop = "desktop.control"_L1;
/// With a provider's id after it.
inline constexpr auto api = "providers.api:"_L1;

extern const std::array<PhoneRight, 9> all;

/// Rights as people type them, in the order of `all` and with those that they depend on.
Result<QStringList> completed(const QStringList& typed);
/// `held` with `right` turned on, or off together with whatever depends on it.
QStringList toggled(QStringList held, const QString& right);

} // namespace rights

struct PhoneGrant {
    QString project; ///< Empty for the conversations that have none.
    QList<QString> rights;
    qint64 expiresAt = 0;
};
BOOST_DESCRIBE_STRUCT(PhoneGrant, (), (project, rights, expiresAt))

struct Phone {
    QString id;
    QString name;
    qint64 expiresAt = 0; ///< From then on it cannot sign in, until it is granted something again.
    QList<PhoneGrant> grants;
    bool connected = false;
};
BOOST_DESCRIBE_STRUCT(Phone, (), (id, name, expiresAt, grants, connected))

/// A phone that has used the offer, and waits for the user at the desktop.
struct PairingClaim {
    QString phone;
    QString name;
    QString words; ///< The same as on its screen.
};
BOOST_DESCRIBE_STRUCT(PairingClaim, (), (phone, name, words))

struct GatewayStatus {
    QList<QString> urls; ///< Where it listens. Empty while it does not.
    QString problem;
    QString fingerprint; ///< SHA-256 of the authority that a phone is to trust, if Cere made the certificate.
    bool hasAlertKey = false;
    qint64 offerExpiresAt = 0; ///< 0 unless an offer is open.
    std::optional<PairingClaim> claim;
    QList<Phone> phones;
};
BOOST_DESCRIBE_STRUCT(GatewayStatus, (),
                      (urls, problem, fingerprint, hasAlertKey, offerExpiresAt, claim, phones))

struct PairingOffer {
    QString url;
    QList<QString> code; ///< The rows of its QR code, with `#` for a dark module, and no margin.
    qint64 expiresAt = 0;
};
BOOST_DESCRIBE_STRUCT(PairingOffer, (), (url, code, expiresAt))

struct PhoneRef {
    Name phone; ///< Its id, or a name that only one has.
};
BOOST_DESCRIBE_STRUCT(PhoneRef, (), (phone))

struct PhoneGrantParams {
    Name phone;
    Path project;
    QList<QString> rights; ///< With none, the grant ends.
};
BOOST_DESCRIBE_STRUCT(PhoneGrantParams, (), (phone, project, rights))

struct PhoneAction {
    qint64 at = 0;
    QString method;
    QString project;
    State state = State::Working; ///< `interrupted` if Cere ended first, so that the outcome is unknown.
};
BOOST_DESCRIBE_STRUCT(PhoneAction, (), (at, method, project, state))

/// Such as "Sent a message (refused)".
QString labelOf(const PhoneAction& action);
/// A grant's project, for people.
QString placeOf(const PhoneGrant& grant);

inline constexpr rpc::Method<rpc::Nothing, GatewayStatus> gatewayStatus{
    "phone.status", "Gives the gateway's state, and the paired phones with their grants."};
inline constexpr rpc::Method<rpc::Nothing, PairingOffer> offerPairing{
    "phone.offer", "Makes an offer that one phone can use within five minutes. It replaces any other."};
inline constexpr rpc::Method<rpc::Nothing> cancelPairing{
    "phone.cancel", "Ends the offer, and turns away a phone that has used it."};
inline constexpr rpc::Method<PhoneRef> confirmPairing{
    "phone.confirm", "Pairs the phone that has used the offer. It is granted nothing yet."};
inline constexpr rpc::Method<PhoneGrantParams> grantPhone{"phone.grant",
                                                          "Sets a phone's rights in a project, for 90 days."};
inline constexpr rpc::Method<PhoneRef> revokePhone{
    "phone.revoke", "Unpairs a phone, cuts it off, and stops the turns that it began."};
inline constexpr rpc::Method<PhoneRef, QList<PhoneAction>> phoneActions{
    "phone.actions", "Gives a phone's latest 50 commands, newest first."};
inline constexpr rpc::Method<rpc::Nothing> testAlert{"phone.testAlert", "Sends an alert through ntfy."};

inline constexpr rpc::Event<GatewayStatus> gatewayChanged{
    "phone.changed", "The gateway, the pairing or a phone changed, or a phone acted."};

} // namespace cere::protocol
