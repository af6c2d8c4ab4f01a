#pragma once

#include "base/async.h"
#include "broker/providers/destination.h"
#include "protocol/actions.h"
#include "protocol/conversations.h"

namespace cere {

class TurnSink;

/// On whose behalf a tool runs. The broker establishes this; no argument can change it.
struct Actor {
    protocol::ActorKind kind = protocol::ActorKind::Model;
    /// A guest has no conversation: only `project` and `provider`, its own name for itself, are set.
    protocol::Conversation conversation;
    Destination destination; ///< Where the tool's output goes.
};

/// What a person reads about an action, in an approval and afterwards. Both are plain text.
struct Review {
    QString summary; ///< One line, such as "Launch Firefox".
    QString detail;
    QString image; ///< The path of a picture to show with it.
};

struct ToolCall {
    Actor actor;
    /// Requested when the turn is stopped, or when the action loses its permission.
    std::stop_token stop;
    TurnSink* turn = nullptr; ///< Null for a guest. It lasts until the tool's task ends.
    bool powered = false;     ///< A power session covers the action, so nobody may be watching.
    /// Asks for a second, separate consent, which only a power session waives.
    std::function<Task<Result<void>>(Review)> confirm;
};

struct ToolOutput {
    QString text;
    QByteArray png; ///< An image for the model, if any.
};
using ToolTask = Task<Result<ToolOutput>>;

/// An action that is worked out but not yet taken, so that what runs is what was reviewed.
struct Plan {
    Review review;
    std::function<ToolTask()> run;
    std::optional<protocol::Risk> risk; ///< In place of the tool's own, for this once.
};

struct ToolSpec {
    const char* name = "";        ///< Such as `web_search`.
    const char* description = ""; ///< For the model. It explains the arguments too.
    protocol::Category category = protocol::Category::Applications;
    protocol::Risk risk = protocol::Risk::Sensitive;
    bool readsOnly = false; ///< It changes nothing, so a read-only conversation may use it.
    int callsPerTurn = 0;   ///< A limit on the calls of its whole category, or 0 for none.
    /// Narrows who gets the tool, beyond what the gate decides.
    std::function<bool(const Actor&)> offered;
};

} // namespace cere
