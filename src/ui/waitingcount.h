#pragma once

#include "ui/link/approvalstore.h"

#include <QImage>

namespace cere::ui {

/// How many things wait for the user: approvals, and linked terminals at a prompt of their own.
class WaitingCount : public QObject {
    Q_OBJECT
public:
    WaitingCount(BrokerLink& link, const ApprovalStore& approvals);

    qsizetype value() const { return m_approvals.all().size() + m_ownPrompts; }
    /// `icon` with the count in its corner, unless that is 0.
    QImage badged(QImage icon) const;

signals:
    void changed();

private:
    const ApprovalStore& m_approvals;
    qsizetype m_ownPrompts = 0;
};

} // namespace cere::ui
