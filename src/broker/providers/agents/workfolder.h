#pragma once

#include "protocol/checkouts.h"

namespace cere {

/// A conversation's project stays the same in a worktree, so memory and grants are shared. Only its agent
/// works elsewhere, and the memo says where.
inline constexpr auto worktreeKey = "worktree"_L1;

inline protocol::Worktree worktreeIn(const QJsonObject& memo) {
    const auto kept = memo[worktreeKey];
    return {.folder = kept["folder"_L1].toString(), .branch = kept["branch"_L1].toString()};
}

inline QString workFolder(const protocol::Conversation& conversation, const QJsonObject& memo) {
    return memo[worktreeKey]["folder"_L1].toString(conversation.project);
}

} // namespace cere
