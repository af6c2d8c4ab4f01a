#include "ui/link/brokerlink.h"

#include "base/paths.h"

namespace cere::ui {
namespace {

constexpr int restartLimit = 5;
constexpr auto restartWindow = 30s;

} // namespace

BrokerLink::BrokerLink() {
    connect(&m_client, &rpc::Client::disconnected, this, &BrokerLink::handleDisconnection,
            Qt::QueuedConnection);
    connect(&m_client, &rpc::Client::stalled, this, [this] {
        m_stalled = true;
        emit changed();
    });
    connect(&m_client, &rpc::Client::recovered, this, [this] {
        m_stalled = false;
        emit changed();
        subscribe(); // Replies that came too late were dropped, so the state is fetched anew.
    });
    m_client.on(protocol::brokerStopping, this, [this](rpc::Nothing) { m_brokerQuit = true; });
    m_client.on(protocol::problemsChanged, this, [this](const QList<protocol::Problem>& problems) {
        m_problems = problems;
        emit changed();
    });
}

QString BrokerLink::trouble() const {
    if (!m_client.isConnected())
        return m_failure;
    if (m_stalled)
        return tr("Cere is not responding. Your draft is kept, and nothing will be sent again.");
    QStringList messages;
    if (m_outdated)
        messages.append(
            tr("Cere has been updated, and the old version is still running. A restart stops its work."));
    for (const auto& problem : m_problems)
        messages.append(problem.message);
    return messages.join(u'\n');
}

QString BrokerLink::remedy() const {
    return canStart() ? tr("Start") : m_outdated && isResponding() ? tr("Restart") : QString{};
}

void BrokerLink::applyRemedy() {
    if (canStart())
        start();
    else
        QProcess::startDetached(paths::siblingProgram(u"cere"_s), {u"restart"_s});
}

Task<> BrokerLink::connectAndSubscribe() {
    if (!canStart())
        co_return;
    m_connecting = true;
    m_brokerQuit = m_stalled = m_synchronised = false;
    const auto connected = co_await m_client.connectOrStart();
    m_connecting = false;
    m_outdated = m_client.isOutdated();
    m_failure = connected ? QString{} : connected.error().message;
    emit changed();
    if (connected)
        co_await subscribe();
}

Task<> BrokerLink::subscribe() {
    const auto snapshot = co_await m_client.call(protocol::subscribe);
    if (!snapshot)
        co_return;
    m_problems = snapshot->problems;
    m_synchronised = true;
    emit synchronised(*snapshot);
    emit changed();
}

void BrokerLink::handleDisconnection() {
    if (m_crashWindow.hasExpired()) {
        m_crashWindow.setRemainingTime(restartWindow);
        m_recentCrashes = 0;
    }
    if (m_brokerQuit)
        m_failure = tr("Cere's background work has been stopped.");
    else if (++m_recentCrashes > restartLimit)
        m_failure = tr("Cere's broker keeps ending. %1 may say why.").arg(rpc::brokerService.logPath());
    else
        start();
    emit changed();
}

} // namespace cere::ui
