#pragma once

#include "base/async.h"
#include "broker/permissions/verdict.h"

namespace cere {

namespace rpc {
class Server;
}

/// The requests that wait for the user. They live only in memory: none can outlast the process that asked.
class Approvals : public QObject {
    Q_OBJECT
public:
    struct Ticket {
        QString id;
        Promise<Verdict> verdict;
    };

    /// Shows `approval`, under a new id, to every client. `terminal` is the linked one that asks, if any.
    Ticket request(protocol::Approval approval, const QString& terminal = {});
    Result<protocol::ApprovalResolved> answer(const protocol::AnswerParams& params);
    /// Does nothing if the approval has been answered.
    void withdraw(const QString& id) { std::ignore = resolve(id, {}); }

    QList<protocol::Approval> list() const;
    /// The id of the conversation or the linked terminal that a waiting approval is for.
    QString askerOf(const QString& id) const;

signals:
    void requested(const cere::protocol::Approval& approval);
    void resolved(const cere::protocol::ApprovalResolved& outcome);
    /// The same, for those who need the asker.
    void resolvedFor(const cere::protocol::ApprovalResolved& outcome, const QString& asker);

private:
    struct Waiting {
        protocol::Approval approval;
        Promise<Verdict> verdict;
        QString asker;
    };

    QList<Waiting>::iterator find(const QString& id);
    Result<protocol::ApprovalResolved> resolve(const QString& id, const Verdict& verdict);

    QList<Waiting> m_waiting;
};

void serve(rpc::Server& server, Approvals& approvals);

} // namespace cere
