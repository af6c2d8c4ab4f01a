#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

enum class ApprovalKind { Command, FileChange, Tool };
BOOST_DESCRIBE_ENUM(ApprovalKind, Command, FileChange, Tool)

/// Something that a provider wants to do. Every text is plain, with hidden characters spelled out.
struct Approval {
    QString id;
    QString conversation;
    ApprovalKind kind = ApprovalKind::Command;
    QString summary; ///< The whole command, the files or the tool.
    QString reason;  ///< The provider's own explanation, which Cere has not checked.
    QString detail;  ///< A diff, a tool's arguments, or what else the approval would grant.
    QString provider;
    QString title;
    QString project;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(Approval, (),
                      (id, conversation, kind, summary, reason, detail, provider, title, project))

enum class Decision {
    Allowed,
    Denied,
    Withdrawn, ///< The provider or the turn ended first.
};
BOOST_DESCRIBE_ENUM(Decision, Allowed, Denied, Withdrawn)

struct AnswerParams {
    QString approval;
    bool allow = false;
};
BOOST_DESCRIBE_STRUCT(AnswerParams, (), (approval, allow))

struct ApprovalResolved {
    QString approval;
    QString conversation;
    Decision decision = Decision::Withdrawn;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(ApprovalResolved, (), (approval, conversation, decision))

inline constexpr rpc::Method<rpc::Nothing, QList<Approval>> listApprovals{
    "approval.list", "Gives the approvals that are waiting, oldest first."};
inline constexpr rpc::Method<AnswerParams, ApprovalResolved> answerApproval{
    "approval.answer", "Allows or denies, once. The first answer wins."};

inline constexpr rpc::Event<Approval> approvalRequested{"approval.requested",
                                                        "A provider waits for the user."};
inline constexpr rpc::Event<ApprovalResolved> approvalResolved{"approval.resolved",
                                                               "An approval was answered or withdrawn."};

} // namespace cere::protocol
