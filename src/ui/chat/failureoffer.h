#pragma once

#include "protocol/telemetry.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {

/// Offers to put a question about the shell command that has just failed in the message box.
class FailureOffer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
public:
    static FailureOffer& instance();
    static FailureOffer* create(QQmlEngine* engine, QJSEngine* scriptEngine);

    void attach(BrokerLink& link, ChatSession& chat);
    /// Empty while there is nothing to offer.
    QString summary() const { return m_failure.summary; }

    Q_INVOKABLE void accept();
    Q_INVOKABLE void dismiss() { offer({}); }

signals:
    void changed();

private:
    FailureOffer() = default;

    void follow(rpc::Client& client, const protocol::TelemetryStatus& status);
    void offer(const protocol::ShellFailure& failure);

    QPointer<ChatSession> m_chat;
    qint64 m_seen = 0;
    protocol::ShellFailure m_failure;
};

} // namespace cere::ui
