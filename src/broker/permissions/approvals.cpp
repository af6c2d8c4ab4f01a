#include "broker/permissions/approvals.h"

#include "base/text.h"
#include "protocol/rpc/server.h"

namespace cere {

using protocol::Decision;

Approvals::Ticket Approvals::request(protocol::Approval approval) {
    approval.id = text::newId();
    for (auto* shown :
         {&approval.summary, &approval.reason, &approval.detail, &approval.title, &approval.project})
        *shown = text::revealHidden(*shown);
    const Promise<Verdict> verdict;
    m_waiting.append({.approval = approval, .verdict = verdict});
    emit requested(approval);
    return {.id = approval.id, .verdict = verdict};
}

Result<protocol::ApprovalResolved> Approvals::answer(const protocol::AnswerParams& params) {
    return resolve(text::normalisedId(params.approval),
                   {.decision = params.allow ? Decision::Allowed : Decision::Denied});
}

Result<protocol::ApprovalResolved> Approvals::resolve(const QString& id, const Verdict& verdict) {
    const auto found = std::ranges::find(m_waiting, id, [](const Waiting& each) { return each.approval.id; });
    if (found == m_waiting.end()) {
        return fail(ErrorCode::NotFound,
                    u"No approval “%1” is waiting. It may have been answered or withdrawn; "
                    "`cere pending` lists the rest."_s.arg(text::elided(id, 80)));
    }
    const auto waiting = m_waiting.takeAt(found - m_waiting.begin());
    const protocol::ApprovalResolved outcome{
        .approval = id, .conversation = waiting.approval.conversation, .decision = verdict.decision};
    emit resolved(outcome);
    waiting.verdict.resolve(verdict);
    return outcome;
}

QList<protocol::Approval> Approvals::list() const {
    QList<protocol::Approval> all;
    for (const auto& waiting : m_waiting)
        all.append(waiting.approval);
    return all;
}

void serve(rpc::Server& server, Approvals& approvals) {
    server.add(protocol::listApprovals, std::bind_front(&Approvals::list, &approvals));
    server.add(protocol::answerApproval, std::bind_front(&Approvals::answer, &approvals));
    server.forward(protocol::approvalRequested, &approvals, &Approvals::requested);
    server.forward(protocol::approvalResolved, &approvals, &Approvals::resolved);
}

} // namespace cere
