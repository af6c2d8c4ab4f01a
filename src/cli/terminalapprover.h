#pragma once

#include "protocol/approvals.h"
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
    void readAnswer();

    rpc::Client& m_broker;
    QList<protocol::Approval> m_waiting;
    QSocketNotifier m_input;
    QTimer m_arming;
    bool m_answeredHere = false;
};

} // namespace cere::cli
