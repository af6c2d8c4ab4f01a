#include "ui/link/approvalstore.h"

namespace cere::ui {

ApprovalStore::ApprovalStore(BrokerLink& link) {
    auto& client = link.client();
    connect(&link, &BrokerLink::synchronised, this,
            [this](const auto& snapshot) { replace(snapshot.approvals); });
    connect(&client, &rpc::Client::disconnected, this, [this] { replace({}); });
    client.on(protocol::approvalRequested, this,
              [this](const auto& approval) { replace(m_all + QList{approval}); });
    client.on(protocol::approvalResolved, this, [this](const protocol::ApprovalResolved& outcome) {
        m_all.removeIf([&](const auto& approval) { return approval.id == outcome.approval; });
        emit changed();
    });
}

void ApprovalStore::replace(const QList<protocol::Approval>& approvals) {
    m_all = approvals;
    emit changed();
}

} // namespace cere::ui
