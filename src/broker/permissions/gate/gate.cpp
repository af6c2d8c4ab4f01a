#include "broker/permissions/gate/gate.h"

namespace cere::gate {
namespace {

using protocol::ActorKind;
using protocol::Basis;
using protocol::Category;
using protocol::Risk;

/// Which of the user's wider permissions reach a category.
enum class Domain { Computer, Cli, Knowledge };

Domain domainOf(Category category) {
    switch (category) {
    case Category::Scripts:
    case Category::Delegation:
        return Domain::Cli;
    case Category::Web:
    case Category::Memory:
        return Domain::Knowledge;
    default:
        return Domain::Computer;
    }
}

bool isLeased(const protocol::Conversation& conversation, Domain domain, const Policy& policy) {
    return std::ranges::any_of(policy.authority.leases, [&](const protocol::Lease& lease) {
        return (domain == Domain::Cli ? lease.cli : lease.computer) && lease.expiresAt > policy.now &&
               lease.project == conversation.project && lease.conversations.contains(conversation.id);
    });
}

bool isGranted(const QString& project, Category category, const Policy& policy) {
    return policy.broad && std::ranges::any_of(policy.authority.grants, [&](const protocol::Grant& grant) {
               return grant.project == project && grant.category == category && grant.expiresAt > policy.now;
           });
}

bool isForActor(const Actor& actor, Category category) {
    const auto& conversation = actor.conversation;
    if (actor.kind == ActorKind::Guest)
        return category == Category::Memory;
    if (category == Category::Delegation)
        return actor.kind == ActorKind::Model && !conversation.project.isEmpty() && !conversation.temporary;
    // These would put something of a temporary conversation on the disk.
    const bool stores =
        category == Category::Timers || category == Category::Capture || category == Category::Memory;
    return !stores || !conversation.temporary;
}

std::optional<Basis> refusal(const Actor& actor, const Action& action, const Policy& policy) {
    const auto& conversation = actor.conversation;
    const bool isKnowledge = domainOf(action.category) == Domain::Knowledge;
    if (!isForActor(actor, action.category))
        return Basis::NotForActor;
    if (policy.keepsLocal && (action.category == Category::Web || action.category == Category::Delegation))
        return Basis::NotForActor;
    if (!isKnowledge && !policy.enabled.contains(action.category))
        return Basis::CategoryOff;
    if (!isKnowledge && actor.kind == ActorKind::Model && !conversation.tools)
        return Basis::ToolsOff;
    if (conversation.readOnly && !action.readsOnly)
        return Basis::ReadOnly;
    if (policy.paused)
        return Basis::Paused;
    if (actor.kind == ActorKind::Guest && !policy.authority.guestProjects.contains(conversation.project))
        return Basis::NotAdmitted;
    return {};
}

} // namespace

Policy restrained(Policy policy, const Restraint& restraint) {
    policy.authority = {};
    policy.skipCli = policy.skipCli && restraint.skipsPrompts;
    policy.skipComputer = false;
    // A delegated task would be a turn of its own, with no restraint.
    policy.enabled.removeIf(
        [&](Category each) { return !restraint.controlsDesktop || each == Category::Delegation; });
    return policy;
}

Basis decide(const Actor& actor, const Action& action, const Policy& policy) {
    if (const auto refused = refusal(actor, action, policy))
        return *refused;
    if (action.risk == Risk::Routine)
        return Basis::Routine;
    const auto domain = domainOf(action.category);
    if (domain == Domain::Knowledge)
        return Basis::Asked;
    if (isLeased(actor.conversation, domain, policy))
        return Basis::Powered;
    if (action.risk == Risk::Critical)
        return Basis::Asked;
    if (domain == Domain::Cli ? policy.skipCli : policy.skipComputer)
        return Basis::Skipped;
    if (action.risk == Risk::Sensitive && isGranted(actor.conversation.project, action.category, policy))
        return Basis::Granted;
    return Basis::Asked;
}

Basis decideOwnTools(const protocol::Conversation& conversation, const Policy& policy) {
    if (conversation.readOnly)
        return Basis::ReadOnly;
    if (isLeased(conversation, Domain::Cli, policy))
        return Basis::Powered;
    return policy.skipCli ? Basis::Skipped : Basis::Asked;
}

QString explainDenial(Basis basis) {
    switch (basis) {
    case Basis::Paused:
        return u"The user has paused Cere's actions."_s;
    case Basis::CategoryOff:
        return u"The user has this kind of tool turned off in Cere's settings."_s;
    case Basis::ToolsOff:
        return u"Desktop tools are off for this conversation."_s;
    case Basis::ReadOnly:
        return u"This conversation is read-only."_s;
    case Basis::NotAdmitted:
        return u"The user has not let agents from outside Cere use this project's memory."_s;
    case Basis::Asked:
        return u"The permission for this action has ended."_s;
    default:
        return u"This tool is not available in this conversation."_s;
    }
}

} // namespace cere::gate
