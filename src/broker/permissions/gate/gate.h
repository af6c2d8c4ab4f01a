#pragma once

#include "broker/conversations/restraint.h"
#include "broker/tools/registry/tool.h"
#include "protocol/permissions.h"

/// Every decision on what a model or an agent may do, as pure functions.
namespace cere::gate {

struct Action {
    protocol::Category category = protocol::Category::Applications;
    protocol::Risk risk = protocol::Risk::Sensitive;
    bool readsOnly = false;
};

/// All that the user has chosen, at one moment.
struct Policy {
    QList<protocol::Category> enabled;
    bool paused = false;
    bool broad = false;
    bool skipCli = false;
    bool skipComputer = false;
    protocol::Authority authority;
    qint64 now = 0;
    bool keepsLocal = false; ///< The conversation has read local-only memory.
};

/// What is left of `policy` for a turn that a phone began.
Policy restrained(Policy policy, const Restraint& restraint);

/// Whether `actor` may use one of Cere's tools.
protocol::Basis decide(const Actor& actor, const Action& action, const Policy& policy);

/// Whether an agent may run its own commands and make its own edits unasked.
protocol::Basis decideOwnTools(const protocol::Conversation& conversation, const Policy& policy);

/// Tells a model why it was refused, and what its user can do about that.
QString explainDenial(protocol::Basis basis);

} // namespace cere::gate
