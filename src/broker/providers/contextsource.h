#pragma once

#include "base/async.h"
#include "broker/providers/destination.h"
#include "protocol/conversations.h"

namespace cere {

/// Delimited, untrusted text that goes with a request, and that Cere keeps nowhere.
struct Context {
    QString text;
    std::stop_token withdrawn; ///< Once this is stopped, the text is no longer sent, not even in a retry.
};

struct ContextRequest {
    protocol::Conversation conversation;
    protocol::Message message; ///< The user's, which began the turn.
    Destination destination;
    std::stop_token stop;
};

/// Something that knows what a model might need for its next reply.
class ContextSource {
public:
    struct Traits {
        std::chrono::milliseconds deadline = 500ms;              ///< A request waits no longer.
        protocol::Activity shown = protocol::Activity::Thinking; ///< While it is waited for.
        bool renews = false;      ///< It is asked before each request of a turn, not only the first.
        bool desktopOnly = false; ///< A turn that a phone began goes without it.
    };

    ContextSource() = default;
    virtual ~ContextSource() = default;
    Q_DISABLE_COPY_MOVE(ContextSource)

    virtual Traits traits() const { return {}; }
    /// Empty text means that there is nothing to add, or nothing that may go to this destination.
    virtual Task<Context> contextFor(ContextRequest request) = 0;
};

} // namespace cere
