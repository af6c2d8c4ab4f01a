#include "ui/permissions/authoritystore.h"

#include "base/paths.h"
#include "protocol/permissionwords.h"

namespace cere::ui {

AuthorityStore::AuthorityStore(BrokerLink& link, QObject* parent) : QObject(parent), m_link(link) {
    m_tick.setInterval(20s);
    m_tick.callOnTimeout(this, &AuthorityStore::changed);
    link.client().on(protocol::authorityChanged, this, std::bind_front(&AuthorityStore::take, this));
    connect(&link.client(), &rpc::Client::disconnected, this, [this] { take({}); });
    connect(&link, &BrokerLink::synchronised, this, [this] {
        m_link.client().call(protocol::getAuthority, {}, this,
                             [this](const auto& authority) { take(authority.value_or(m_authority)); });
    });
}

void AuthorityStore::take(const protocol::Authority& authority) {
    m_authority = authority;
    if (authority.leases.isEmpty())
        m_tick.stop();
    else
        m_tick.start();
    emit changed();
}

QString AuthorityStore::powerSummary() const {
    const auto& leases = m_authority.leases;
    if (leases.isEmpty())
        return {};
    const auto left = protocol::timeLeft(leases.last().expiresAt);
    return leases.size() == 1 ? tr("Power session · %1 left").arg(left)
                              : tr("%1 power sessions · %2 left").arg(leases.size()).arg(left);
}

QString AuthorityStore::powerDetail() const {
    QStringList parts;
    for (const auto& lease : m_authority.leases)
        parts.append(tr("%1 in %2").arg(protocol::labelOf(lease), paths::abbreviateHome(lease.project)));
    return parts.join("; "_L1);
}

} // namespace cere::ui
