#pragma once

#include "broker/conversations/turns.h"
#include "protocol/checkouts.h"

namespace cere {

namespace rpc {
class Server;
}

/// Gives a conversation a Git worktree and a branch of its own, and takes them away again.
class Worktrees {
public:
    Worktrees(const TurnRecords& records, Turns& turns, const Providers& providers)
        : m_records(records), m_turns(turns), m_providers(providers) {}

    void serve(rpc::Server& server);
    /// Fails while the conversation has a worktree, which deleting it would strand.
    Result<void> checkNone(const QString& conversation) const;

private:
    Task<Result<protocol::Worktree>> add(protocol::ConversationRef ref);
    Task<Result<protocol::WorktreeRemoval>> remove(protocol::RemoveWorktreeParams params);
    Result<void> checkFresh(const QString& conversation) const;

    TurnRecords m_records;
    Turns& m_turns;
    const Providers& m_providers;
};

} // namespace cere
