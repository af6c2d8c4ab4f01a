#include "broker/permissions/approvals.h"

#include "base/text.h"
#include "protocol/forms.h"
#include "protocol/rpc/server.h"

namespace cere {

using protocol::Decision;

Approvals::Ticket Approvals::request(protocol::Approval approval, const QString& terminal) {
    approval.id = text::newId();
    if (approval.summary.isEmpty() && !approval.questions.isEmpty())
        approval.summary = approval.questions.first().text;
    QList<QString*> texts{&approval.summary, &approval.reason, &approval.detail, &approval.title,
                          &approval.project};
    for (auto& question : approval.questions) {
        texts << &question.heading << &question.text;
        for (auto& option : question.options)
            texts << &option.label << &option.description;
    }
    for (auto* shown : std::as_const(texts))
        *shown = text::revealHidden(*shown);
    const Promise<Verdict> verdict;
    m_waiting.append({.approval = approval,
                      .verdict = verdict,
                      .asker = terminal.isEmpty() ? approval.conversation : terminal});
    emit requested(approval);
    return {.id = approval.id, .verdict = verdict};
}

Result<protocol::ApprovalResolved> Approvals::answer(const protocol::AnswerParams& params) {
    const auto id = text::normalisedId(params.approval);
    Verdict verdict{.decision = params.allow ? Decision::Allowed : Decision::Denied};
    if (const auto found = find(id); params.allow && found != m_waiting.end()) {
        const auto& questions = found->approval.questions;
        if (!questions.isEmpty() && !params.answers)
            return fail(ErrorCode::InvalidParams,
                        u"That is a question. Answer it with `cere answer %1`."_s.arg(id));
        const auto answers =
            forms::checkAnswers(questions, params.answers.value_or(QList<protocol::FormAnswer>{}));
        if (!answers)
            return fail(answers.error());
        verdict.answers = *answers;
    }
    return resolve(id, verdict);
}

QList<Approvals::Waiting>::iterator Approvals::find(const QString& id) {
    return std::ranges::find(m_waiting, id, [](const Waiting& each) { return each.approval.id; });
}

Result<protocol::ApprovalResolved> Approvals::resolve(const QString& id, const Verdict& verdict) {
    const auto found = find(id);
    if (found == m_waiting.end()) {
        return fail(ErrorCode::NotFound,
                    u"No approval “%1” is waiting. It may have been answered or withdrawn; "
                    "`cere pending` lists the rest."_s.arg(text::elided(id, 80)));
    }
    const auto waiting = m_waiting.takeAt(found - m_waiting.begin());
    const protocol::ApprovalResolved outcome{
        .approval = id, .conversation = waiting.approval.conversation, .decision = verdict.decision};
    emit resolved(outcome);
    emit resolvedFor(outcome, waiting.asker);
    waiting.verdict.resolve(verdict);
    return outcome;
}

QString Approvals::askerOf(const QString& id) const {
    const auto found =
        std::ranges::find_if(m_waiting, [&](const Waiting& each) { return each.approval.id == id; });
    return found == m_waiting.end() ? QString{} : found->asker;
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
