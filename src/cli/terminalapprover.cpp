#include "cli/terminalapprover.h"

#include "cli/approvaltext.h"
#include "cli/console.h"

#include <unistd.h>

namespace cere::cli {

TerminalApprover::TerminalApprover(rpc::Client& broker, QObject* parent)
    : QObject(parent), m_broker(broker), m_input(QSocketNotifier::Read) {
    m_input.setSocket(STDIN_FILENO);
    connect(&m_input, &QSocketNotifier::activated, this, &TerminalApprover::readAnswer);
    // Keys that were meant for something else, or for the request before, must not answer this one.
    m_arming.setSingleShot(true);
    m_arming.setInterval(400ms);
    m_arming.callOnTimeout(this, &TerminalApprover::beginAsking);
    broker.on(protocol::approvalRequested, this, std::bind_front(&TerminalApprover::add, this));
    broker.on(protocol::approvalResolved, this, std::bind_front(&TerminalApprover::remove, this));
}

void TerminalApprover::add(const protocol::Approval& approval) {
    if (!console::isInteractive()) {
        console::remark(describeWithCommands(approval));
        return;
    }
    m_waiting.append(approval);
    if (m_waiting.size() == 1)
        askAboutFirst();
}

void TerminalApprover::remove(const protocol::ApprovalResolved& outcome) {
    const bool wasShown = !m_waiting.isEmpty() && m_waiting.first().id == outcome.approval;
    m_waiting.removeIf([&](const auto& approval) { return approval.id == outcome.approval; });
    if (!wasShown)
        return;
    m_arming.stop();
    m_form.reset();
    m_input.setEnabled(false);
    if (!std::exchange(m_answeredHere, false))
        console::remark(u"\nIt was %1 elsewhere."_s.arg(json::nameOf(outcome.decision)));
    if (!m_waiting.isEmpty())
        askAboutFirst();
}

void TerminalApprover::askAboutFirst() {
    console::remark(describe(m_waiting.first()));
    m_arming.start();
}

void TerminalApprover::beginAsking() {
    console::discardTypeahead();
    const auto& approval = m_waiting.first();
    if (approval.questions.isEmpty()) {
        console::prompt(approval.kind == protocol::ApprovalKind::Link
                            ? u"Have you opened it, and finished there?"_s
                            : u"Allow?"_s);
        m_input.setEnabled(true);
        return;
    }
    console::remark(u"Ctrl-D skips the form."_s);
    m_form = std::make_unique<FormPrompter>(approval.questions);
    connect(m_form.get(), &FormPrompter::finished, this,
            [this](const FormPrompter::Answers& answers) { answer(answers.has_value(), answers); });
}

void TerminalApprover::readAnswer() {
    m_input.setEnabled(false);
    answer(console::readYes(), {});
}

void TerminalApprover::answer(bool allow, const FormPrompter::Answers& answers) {
    m_answeredHere = true;
    m_broker.call(protocol::answerApproval,
                  {.approval = m_waiting.first().id, .allow = allow, .answers = answers}, this,
                  [](const Result<protocol::ApprovalResolved>& outcome) {
                      if (!outcome)
                          console::remark(u"cere: "_s + outcome.error().message);
                  });
}

} // namespace cere::cli
