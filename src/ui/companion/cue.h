#pragma once

#include <boost/describe.hpp>

namespace cere::ui {

/// Something for her to act. The catalog gives each a priority, and the clips that have it as their intent.
enum class Cue {
    // Situations, which last.
    Resting,
    Roaming,
    Listening,
    Thinking,
    Replying,
    UsingTools,
    Waiting,
    Asking,
    Troubled,
    Disconnected,
    // What the pointer is doing to her.
    Hovered,
    Carried,
    // Reactions, which play once.
    Greeting,
    Answered,
    Clicked,
    Landed,
    Completed,
    Interrupted,
    Failed,
    Idling, ///< A gesture of her own, from the idle profile.
    Moved,  ///< Her mood's reaction.
};
BOOST_DESCRIBE_ENUM(Cue, Resting, Roaming, Listening, Thinking, Replying, UsingTools, Waiting, Asking,
                    Troubled, Disconnected, Hovered, Carried, Greeting, Answered, Clicked, Landed, Completed,
                    Interrupted, Failed, Idling, Moved)

} // namespace cere::ui
