#pragma once

#include "protocol/actions.h"
#include "protocol/conversations.h"

/// Times are milliseconds since 1970.
namespace cere::protocol {

/// The categories that have a tool which a grant can cover.
inline constexpr std::array grantableCategories{Category::Applications, Category::Files, Category::Windows,
                                                Category::Capture, Category::Scripts};

/// Under broad control, it lets a project's conversations act in one category unasked.
struct Grant {
    QString id;
    QString project;
    Category category = Category::Applications;
    qint64 expiresAt = 0;
};
BOOST_DESCRIBE_STRUCT(Grant, (), (id, project, category, expiresAt))

/// A power session. It is never stored.
struct Lease {
    QString id;
    QString project;
    QList<QString> conversations;
    bool cli = false; ///< Agents run without their sandbox and prompts; scripts and delegation are unasked.
    bool computer = false; ///< Desktop actions and the sharing of captures are unasked.
    qint64 expiresAt = 0;
};
BOOST_DESCRIBE_STRUCT(Lease, (), (id, project, conversations, cli, computer, expiresAt))

/// What the user has given out, beyond the settings.
struct Authority {
    QList<Grant> grants;
    QList<Lease> leases;
    QList<QString> guestProjects; ///< Where agents that were started outside Cere may use its memory.
};
BOOST_DESCRIBE_STRUCT(Authority, (), (grants, leases, guestProjects))

/// Why the gate allows, asks or denies.
enum class Basis {
    Routine,
    Granted,
    Skipped,
    Powered,
    Asked,
    Paused,
    CategoryOff,
    ToolsOff,
    ReadOnly,
    NotAdmitted,
    NotForActor,
};
BOOST_DESCRIBE_ENUM(Basis, Routine, Granted, Skipped, Powered, Asked, Paused, CategoryOff, ToolsOff, ReadOnly,
                    NotAdmitted, NotForActor)

constexpr bool allows(Basis basis) {
    return basis < Basis::Asked;
}

constexpr bool denies(Basis basis) {
    return basis > Basis::Asked;
}

struct CategoryAccess {
    Category category = Category::Applications;
    Basis basis = Basis::CategoryOff; ///< For the riskiest of its tools.
};
BOOST_DESCRIBE_STRUCT(CategoryAccess, (), (category, basis))

/// What a conversation may do at this moment.
struct EffectiveAccess {
    QList<CategoryAccess> categories;
    std::optional<Basis> ownTools; ///< An agent's own commands and edits.
};
BOOST_DESCRIBE_STRUCT(EffectiveAccess, (), (categories, ownTools))

struct ActionRecord {
    qint64 id = 0;
    qint64 at = 0;
    QString conversation; ///< Empty for a guest.
    QString provider;
    QString project;
    QString tool;
    QString summary;
    Basis basis = Basis::Asked;
    State state = State::Working;
};
BOOST_DESCRIBE_STRUCT(ActionRecord, (),
                      (id, at, conversation, provider, project, tool, summary, basis, state))

struct GrantParams {
    QString project;
    Category category = Category::Applications;
    json::Int<1, 10'080> minutes;
};
BOOST_DESCRIBE_STRUCT(GrantParams, (), (project, category, minutes))

struct RevokeParams {
    std::optional<QString> grant; ///< All of them by default.
};
BOOST_DESCRIBE_STRUCT(RevokeParams, (), (grant))

struct AdmitParams {
    QString project;
    bool admitted = true;
};
BOOST_DESCRIBE_STRUCT(AdmitParams, (), (project, admitted))

struct PowerParams {
    QList<QString> conversations;
    bool cli = false;
    bool computer = false;
    json::Int<1, 120> minutes;
};
BOOST_DESCRIBE_STRUCT(PowerParams, (), (conversations, cli, computer, minutes))

struct EndPowerParams {
    std::optional<QString> lease; ///< All of them by default.
};
BOOST_DESCRIBE_STRUCT(EndPowerParams, (), (lease))

struct LeaseEnded {
    Lease lease;
    bool expired = false;
    bool confirmed = true; ///< Whether everything that its conversations ran is known to have ended.
};
BOOST_DESCRIBE_STRUCT(LeaseEnded, (), (lease, expired, confirmed))

inline constexpr rpc::Method<rpc::Nothing, Authority> getAuthority{
    "permission.authority", "Gives the grants, power sessions and admitted projects."};
inline constexpr rpc::Method<ConversationRef, EffectiveAccess> effectiveAccess{
    "permission.access", "Says what a conversation may do now, and why."};
inline constexpr rpc::Method<rpc::Nothing, QList<ActionRecord>> recentActions{
    "permission.actions", "Gives the latest uses of Cere's tools, newest first."};
inline constexpr rpc::Method<GrantParams, Grant> addGrant{
    "permission.grant", "Under broad control, lets a project use a category unasked for a while."};
inline constexpr rpc::Method<RevokeParams> revokeGrant{"permission.revoke", "Ends a grant, or all of them."};
inline constexpr rpc::Method<AdmitParams> admitGuests{
    "permission.admit", "Sets whether agents that were started outside Cere may use a project's memory."};
inline constexpr rpc::Method<PowerParams, Lease> startPower{
    "power.start", "Starts a power session for idle conversations of one project."};
inline constexpr rpc::Method<EndPowerParams, StopReply> endPower{
    "power.end", "Ends a power session, stops its conversations' work, and waits for that."};

inline constexpr rpc::Event<Authority> authorityChanged{
    "permission.changed", "A grant, a power session or an admission began or ended."};
inline constexpr rpc::Event<ActionRecord> actionRecorded{"permission.action",
                                                         "A use of a tool began or ended."};
inline constexpr rpc::Event<LeaseEnded> powerEnded{"power.ended",
                                                   "A power session is over, and its work has been stopped."};

} // namespace cere::protocol
