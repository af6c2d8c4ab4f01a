#pragma once

#include "base/async.h"
#include "protocol/conversations.h"

namespace cere {

/// Delimited, untrusted text that goes with one request to a model, and is kept nowhere.
struct Context {
    QString text;
    std::stop_token withdrawn; ///< Once this is stopped, the text is no longer sent, not even in a retry.
};

/// Something that knows what a model might need for its next reply.
class ContextSource {
public:
    /// A request does not wait longer than this.
    static constexpr std::chrono::milliseconds deadline = 500ms;

    ContextSource() = default;
    virtual ~ContextSource() = default;
    Q_DISABLE_COPY_MOVE(ContextSource)

    /// Empty text means that there is nothing to add.
    virtual Task<Context> contextFor(protocol::Conversation conversation, QString message) = 0;
};

} // namespace cere
