#pragma once

namespace cere {

/// Where a turn's text goes.
struct Destination {
    bool local = false;  ///< A local Ollama model. Anything else counts as cloud.
    bool keeps = false;  ///< An agent, which saves whatever it is sent in its own history.
    bool images = false; ///< It can be shown images.
};

} // namespace cere
