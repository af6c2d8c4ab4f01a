#pragma once

#include "cli/formprompter.h"
#include "protocol/rpc/client.h"

#include <QSocketNotifier>

namespace cere::cli {

/// Shows the approvals that reach a subscribed client. At a terminal it asks about them, one at a time;
/// elsewhere it says how another client can answer.
class TerminalApprover : public QObject {
public:
    TerminalApprover(rpc::Client& broker, QObject* parent);

private:
    void add(const protocol::Approval& approval);
    void remove(const protocol::ApprovalResolved& outcome);
    void askAboutFirst();
    void beginAsking();
    void readAnswer();
    void answer(bool allow, const FormPrompter::Answers& answers);

    rpc::Client& m_broker;
    QList<protocol::Approval> m_waiting;
    QSocketNotifier m_input;
    std::unique_ptr<FormPrompter> m_form;
    QTimer m_arming;
    bool m_answeredHere = false;
};

} // namespace cere::cli
