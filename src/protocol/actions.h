#pragma once

#include "protocol/rpc/declarations.h"

/// The terms in which the gate knows an action.
namespace cere::protocol {

/// What the user switches on and off. Every category starts off. The web and memory have switches of their
/// own, and need no "desktop tools" in a conversation.
enum class Category {
    Applications,
    Files,
    Windows,
    Media,
    Timers,
    Capture,
    Scripts,
    Delegation,
    Web,
    Memory
};
BOOST_DESCRIBE_ENUM(Category, Applications, Files, Windows, Media, Timers, Capture, Scripts, Delegation, Web,
                    Memory)

enum class Risk {
    Routine,   ///< Switching its category on is consent enough.
    Sensitive, ///< The user is asked, unless a grant, a Skip switch or a power session covers it.
    Reviewed,  ///< Like `Sensitive`, but no grant covers it.
    Critical, ///< It shows the screen to a model, or may run its own program. Only a power session covers it.
};
BOOST_DESCRIBE_ENUM(Risk, Routine, Sensitive, Reviewed, Critical)

enum class ActorKind {
    Model, ///< In a conversation with a model server.
    Agent, ///< In a conversation with an agent, through `cere mcp`.
    Guest, ///< An agent that was started outside Cere, and that the user has admitted to one project.
};
BOOST_DESCRIBE_ENUM(ActorKind, Model, Agent, Guest)

} // namespace cere::protocol
