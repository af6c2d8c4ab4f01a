#include "broker/phone/approvalmethods.h"

#include "broker/attention/roster.h"
#include "broker/permissions/approvals.h"
#include "broker/phone/session.h"

namespace cere::phone {
namespace {

using protocol::Approval;

/// Without the paths that may lie outside its project: a picture's, and a terminal's present folder.
Approval forPhones(Approval approval, const Approvals* approvals, const Roster* roster) {
    approval.image = QFileInfo{approval.image}.fileName();
    if (const auto asker = roster->find(approvals->askerOf(approval.id)))
        approval.project = asker->project;
    return approval;
}

QList<Approval> waitingFor(const Approvals* approvals, const Roster* roster, const Access& access) {
    QList<Approval> seen;
    for (const auto& each : approvals->list()) {
        if (access.sees(approvals->askerOf(each.id)))
            seen.append(forPhones(each, approvals, roster));
    }
    return seen;
}

Result<protocol::ApprovalResolved> answer(Approvals* approvals, const Access& access,
                                          const protocol::AnswerParams& params) {
    const auto project = access.projectOf(approvals->askerOf(params.approval));
    if (!project)
        return forbidden(u"That request has been answered or withdrawn, or is not shared with this phone."_s);
    if (const auto allowed = access.check(*project, protocol::rights::approve); !allowed)
        return fail(allowed.error());
    const auto sharesPicture = [&](const Approval& each) {
        return each.id == params.approval && !each.image.isEmpty();
    };
    if (params.allow && std::ranges::any_of(approvals->list(), sharesPicture))
        return staysOnDesktop(u"Sharing a picture of the screen"_s);
    return approvals->answer(params);
}

} // namespace

void serveApprovals(rpc::Server& server, Approvals* approvals, const Roster* roster) {
    open(server, protocol::listApprovals, std::bind_front(waitingFor, approvals, roster));
    open(server, protocol::answerApproval, std::bind_front(answer, approvals));
    // One that has no asker would have no topic, and so go to every phone.
    QObject::connect(approvals, &Approvals::requested, &server,
                     [approvals, roster,
                      publish = server.publisher(protocol::approvalRequested)](const Approval& approval) {
                         if (const auto asker = approvals->askerOf(approval.id); !asker.isEmpty())
                             publish(forPhones(approval, approvals, roster), asker);
                     });
    QObject::connect(approvals, &Approvals::resolvedFor, &server,
                     [publish = server.publisher(protocol::approvalResolved)](
                         const protocol::ApprovalResolved& outcome, const QString& asker) {
                         if (!asker.isEmpty())
                             publish(outcome, asker);
                     });
}

} // namespace cere::phone
