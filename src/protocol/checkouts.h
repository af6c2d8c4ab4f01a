#pragma once

#include "protocol/conversations.h"

/// What turns changed in a folder, and the worktrees that keep conversations apart.
namespace cere::protocol {

enum class ChangeKind { Added, Modified, Deleted };
BOOST_DESCRIBE_ENUM(ChangeKind, Added, Modified, Deleted)

struct ChangedFile {
    QString path; ///< From the top of the repository.
    ChangeKind kind = ChangeKind::Modified;
    qint64 added = 0; ///< Lines. So is `removed`.
    qint64 removed = 0;
    QString obstacle; ///< Why it cannot be put back now, if it cannot.
};
BOOST_DESCRIBE_STRUCT(ChangedFile, (), (path, kind, added, removed, obstacle))

/// What one turn, or one undo, changed.
struct Changes {
    qint64 step = 0;     ///< Its number in the conversation, or 0 if there is none.
    QList<qint64> steps; ///< All that are kept, oldest first.
    qint64 undoes = 0;   ///< The step that it undid, or 0 for a turn.
    qint64 time = 0;
    QString problem;  ///< Why its changes are not known.
    QString obstacle; ///< Why none of it can be undone now.
    QList<ChangedFile> files;
};
BOOST_DESCRIBE_STRUCT(Changes, (), (step, steps, undoes, time, problem, obstacle, files))

struct StepParams {
    QString conversation;
    std::optional<qint64> step; ///< The latest by default.
};
BOOST_DESCRIBE_STRUCT(StepParams, (), (conversation, step))

struct DiffParams {
    QString conversation;
    qint64 step = 0;
    QString path;
};
BOOST_DESCRIBE_STRUCT(DiffParams, (), (conversation, step, path))

struct UndoParams {
    QString conversation;
    qint64 step = 0;
    std::optional<bool> partly; ///< Leaves the files that have an obstacle, instead of refusing.
};
BOOST_DESCRIBE_STRUCT(UndoParams, (), (conversation, step, partly))

struct Worktree {
    QString folder; ///< Empty if the conversation has no worktree.
    QString branch;
};
BOOST_DESCRIBE_STRUCT(Worktree, (), (folder, branch))

struct RemoveWorktreeParams {
    QString conversation;
    std::optional<QString> confirmation; ///< From the reply that listed the losses.
};
BOOST_DESCRIBE_STRUCT(RemoveWorktreeParams, (), (conversation, confirmation))

struct WorktreeRemoval {
    bool removed = false;
    QList<QString> losses; ///< The files and commits that exist nowhere else.
    QString confirmation;  ///< Stands for exactly these losses.
};
BOOST_DESCRIBE_STRUCT(WorktreeRemoval, (), (removed, losses, confirmation))

inline constexpr rpc::Method<StepParams, Changes> getChanges{
    "changes.get", "Gives the files that a turn changed, and whether each could be put back now."};
inline constexpr rpc::Method<DiffParams, QString> getDiff{"changes.diff",
                                                          "Gives the hunks of one of those files."};
inline constexpr rpc::Method<UndoParams, Changes> undoChanges{
    "changes.undo", "Puts those files back, as a new step that can be undone in turn."};
inline constexpr rpc::Method<ConversationRef, Worktree> addWorktree{
    "worktree.add", "Gives an agent's conversation a Git worktree and branch, before its first message."};
inline constexpr rpc::Method<ConversationRef, Worktree> getWorktree{"worktree.get",
                                                                    "Gives a conversation's worktree."};
inline constexpr rpc::Method<RemoveWorktreeParams, WorktreeRemoval> removeWorktree{
    "worktree.remove",
    "Removes it with its branch. If work would be lost, lists that until it is confirmed."};

} // namespace cere::protocol
