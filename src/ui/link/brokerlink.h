#pragma once

#include "protocol/broker.h"
#include "protocol/rpc/client.h"

#include <QDeadlineTimer>
#include <QQmlEngine>

namespace cere::ui {

/// The interface's connection to the broker. It starts the broker again after a crash, but not after a quit.
class BrokerLink : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(QString trouble READ trouble NOTIFY changed)
    Q_PROPERTY(QString remedy READ remedy NOTIFY changed)
public:
    BrokerLink();

    rpc::Client& client() { return m_client; }
    bool isResponding() const { return m_client.isConnected() && !m_stalled; }
    /// Whether the broker's state has arrived over this connection.
    bool isSynchronised() const { return m_client.isConnected() && m_synchronised; }
    /// What is wrong with the connection or the broker. Empty if nothing is.
    QString trouble() const;
    /// The label of the way out of that, if there is one.
    QString remedy() const;
    Q_INVOKABLE void applyRemedy();
    bool canStart() const { return !m_client.isConnected() && !m_connecting; }

    /// Connects, starting the broker if need be.
    Q_INVOKABLE void start() { connectAndSubscribe(); }

signals:
    /// Comes with every new connection. Whoever keeps state replaces it with this.
    void synchronised(const cere::protocol::Snapshot& snapshot);
    void changed();

private:
    Task<> connectAndSubscribe();
    Task<> subscribe();
    void handleDisconnection();

    rpc::Client m_client{rpc::brokerService};
    QString m_failure;
    QList<protocol::Problem> m_problems;
    QDeadlineTimer m_crashWindow;
    int m_recentCrashes = 0;
    bool m_connecting = false;
    bool m_synchronised = false;
    bool m_stalled = false;
    bool m_outdated = false;
    bool m_brokerQuit = false;
};

} // namespace cere::ui
