#pragma once

#include "protocol/telemetry.h"
#include "ui/chat/chatsession.h"
#include "ui/link/extensions.h"

namespace cere::ui {

/// Offers to put a question about the shell command that has just failed in the message box.
class FailureOffer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided with its bar")
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
public:
    FailureOffer(BrokerLink& link, ChatSession& chat);

    /// Empty while there is nothing to offer.
    QString summary() const { return m_failure.summary; }

    Q_INVOKABLE void accept();
    Q_INVOKABLE void dismiss() { offer({}); }

signals:
    void changed();

private:
    void follow(rpc::Client& client, const protocol::TelemetryStatus& status);
    void offer(const protocol::ShellFailure& failure);

    ChatSession& m_chat;
    qint64 m_seen = 0;
    protocol::ShellFailure m_failure;
};

void mountFailureOffer(Extensions& extensions, BrokerLink& link, ChatSession& chat);

} // namespace cere::ui
