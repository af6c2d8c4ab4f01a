#pragma once

#include "protocol/permissions.h"
#include "ui/link/brokerlink.h"

namespace cere::ui {

/// The broker's grants and power sessions.
class AuthorityStore : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    /// The live power sessions in a line. Empty if there is none.
    Q_PROPERTY(QString powerSummary READ powerSummary NOTIFY changed)
    Q_PROPERTY(QString powerDetail READ powerDetail NOTIFY changed)
public:
    AuthorityStore(BrokerLink& link, QObject* parent);

    const protocol::Authority& authority() const { return m_authority; }
    QString powerSummary() const;
    QString powerDetail() const;

    Q_INVOKABLE void endAllPower() { m_link.client().call(protocol::endPower); }

signals:
    /// Also comes as the time that is left runs down.
    void changed();
    void centerRequested();

private:
    void take(const protocol::Authority& authority);

    BrokerLink& m_link;
    protocol::Authority m_authority;
    QTimer m_tick;
};

} // namespace cere::ui
