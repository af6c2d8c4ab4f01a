#pragma once

#include "base/async.h"
#include "protocol/conversations.h"

namespace cere {

/// Gets to look at an agent's folder just before and just after each turn. Both give whether they did.
class TurnWatcher {
public:
    TurnWatcher() = default;
    virtual ~TurnWatcher() = default;
    Q_DISABLE_COPY_MOVE(TurnWatcher)

    /// Its `project` is the folder that the agent works in.
    virtual Task<bool> beforeTurn(protocol::Conversation conversation) = 0;
    /// Not called for a turn that is stopped, whose processes are still there when the provider is done.
    virtual Task<bool> afterTurn(QString conversation) = 0;
};

} // namespace cere
