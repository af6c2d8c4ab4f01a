#pragma once

#include "protocol/phones.h"
#include "protocol/providers.h"

/// What only the gateway serves. Keys are P-256, as SubjectPublicKeyInfo. Signatures are ECDSA with SHA-256,
/// as WebCrypto makes them, over UTF-8 lines that begin with the method's name and the connection's
/// challenge. Both are in Base64.
namespace cere::protocol {

using Token = json::Text<1, 200>;

struct Challenge {
    QString challenge;
};
BOOST_DESCRIBE_STRUCT(Challenge, (), (challenge))

struct PairParams {
    Token offer;
    json::Text<1, 60> name;
    Token key;
    Token signature; ///< Its last line is `offer`.
};
BOOST_DESCRIBE_STRUCT(PairParams, (), (offer, name, key, signature))

struct SignInParams {
    Token phone;
    Token signature; ///< Its last line is `phone`.
};
BOOST_DESCRIBE_STRUCT(SignInParams, (), (phone, signature))

struct SignedCommand {
    json::Text<16, 64> command; ///< A random id, which stays the same when the command is sent again.
    json::Text<1, 64> method;
    QString params;  ///< JSON text.
    Token signature; ///< Its last lines are `command`, `method` and `params`.
};
BOOST_DESCRIBE_STRUCT(SignedCommand, (), (command, method, params, signature))

struct NamedRight {
    QString name;
    QString label;
};
BOOST_DESCRIBE_STRUCT(NamedRight, (), (name, label))

struct ProviderName {
    QString id;
    QString name;
};
BOOST_DESCRIBE_STRUCT(ProviderName, (), (id, name))

struct PhoneSession {
    Phone phone;       ///< With the grants that have not lapsed.
    QString assistant; ///< Her name.
    QString avatar;
    QList<NamedRight> rights;
    QList<ProviderName> providers;
};
BOOST_DESCRIBE_STRUCT(PhoneSession, (), (phone, assistant, avatar, rights, providers))

struct ProjectRef {
    Path project;
};
BOOST_DESCRIBE_STRUCT(ProjectRef, (), (project))

struct NarrowParams {
    Path project;
    Token right; ///< The one to give up, with those that depend on it.
};
BOOST_DESCRIBE_STRUCT(NarrowParams, (), (project, right))

struct UsableProvider {
    QString id;
    QString name;
    bool ready = false;
    bool restricted = false; ///< An agent that this phone can run only read-only.
    QList<ModelInfo> models;
};
BOOST_DESCRIBE_STRUCT(UsableProvider, (), (id, name, ready, restricted, models))

/// What a phone may do in one conversation.
struct PhoneReach {
    QString refusal; ///< Why it cannot send. Empty if it can.
    bool choosesModel = false;
    bool images = false;
};
BOOST_DESCRIBE_STRUCT(PhoneReach, (), (refusal, choosesModel, images))

struct MarkdownText {
    MessageText text;
};
BOOST_DESCRIBE_STRUCT(MarkdownText, (), (text))

struct Markup {
    QString html; ///< Only what Markdown's own syntax makes. HTML in the text is escaped.
};
BOOST_DESCRIBE_STRUCT(Markup, (), (html))

enum class Whereabouts { Unavailable, Unknown, Elsewhere, Inside };
BOOST_DESCRIBE_ENUM(Whereabouts, Unavailable, Unknown, Elsewhere, Inside)

struct WorkspaceCard {
    Whereabouts state = Whereabouts::Unavailable;
    QString folder; ///< Relative to the project, when inside it.
};
BOOST_DESCRIBE_STRUCT(WorkspaceCard, (), (state, folder))

inline constexpr rpc::Method<rpc::Nothing, Challenge> getChallenge{
    "phone.challenge", "Gives what this connection's signatures must cover.", rpc::Caller::Stranger};
inline constexpr rpc::Method<PairParams, PairingClaim> claimOffer{
    "phone.pair", "Uses the offer, and asks the desktop to confirm.", rpc::Caller::Stranger};
inline constexpr rpc::Method<SignInParams> signIn{
    "phone.signIn", "Proves who the phone is, and starts its events. It waits for a pairing to be confirmed.",
    rpc::Caller::Stranger};
inline constexpr rpc::Method<SignedCommand, QJsonValue> runCommand{
    "phone.command", "Runs a method that changes something, at most once.", rpc::Caller::Phone};
inline constexpr rpc::Method<rpc::Nothing, PhoneSession> getPhoneSession{
    "phone.session", "Gives this phone's grants, and names to show.", rpc::Caller::Phone};
inline constexpr rpc::Method<NarrowParams> narrowGrant{"phone.narrow", "Gives up one of this phone's rights.",
                                                       rpc::Caller::SigningPhone};
inline constexpr rpc::Method<rpc::Nothing> leaveDesktop{"phone.leave", "Unpairs this phone.",
                                                        rpc::Caller::SigningPhone};
inline constexpr rpc::Method<ProjectRef, QList<UsableProvider>> usableProviders{
    "phone.providers", "Gives the providers that this phone may run in a project.", rpc::Caller::Phone};
inline constexpr rpc::Method<ConversationRef, PhoneReach> phoneReach{
    "phone.reach", "Says what this phone may do in a conversation.", rpc::Caller::Phone};
inline constexpr rpc::Method<MarkdownText, Markup> parseMarkdown{
    "phone.markdown", "Parses a reply, without its citations.", rpc::Caller::Phone};
inline constexpr rpc::Method<ProjectRef, WorkspaceCard> workspaceCard{
    "phone.workspace", "Says whether the shell that was last used is in a project.", rpc::Caller::Phone};

inline constexpr rpc::Event<ConversationRef> overviewMoved{
    "phone.overviewMoved", "An entry of this phone's overview came or changed.", rpc::Caller::Phone};
inline constexpr rpc::Event<rpc::Nothing> phoneStale{
    "phone.stale", "Something was removed, or a grant or her look changed. Read everything again.",
    rpc::Caller::Phone};

} // namespace cere::protocol
