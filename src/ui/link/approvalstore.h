#pragma once

#include "ui/link/brokerlink.h"

namespace cere::ui {

/// The approvals that are waiting, oldest first.
class ApprovalStore : public QObject {
    Q_OBJECT
public:
    explicit ApprovalStore(BrokerLink& link);

    const QList<protocol::Approval>& all() const { return m_all; }

signals:
    void changed();

private:
    void replace(const QList<protocol::Approval>& approvals);

    QList<protocol::Approval> m_all;
};

} // namespace cere::ui
