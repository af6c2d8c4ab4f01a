#pragma once

#include "ui/link/brokerlink.h"
#include "ui/voice/lips.h"

namespace cere::ui {

/// Asks for speech, stops it, and knows whether there is any.
class SpeechControl : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(bool busy READ isBusy NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
public:
    SpeechControl(BrokerLink& link, QObject* parent);

    bool isBusy() const { return m_busy; }
    bool isReading(qint64 message) const { return m_busy && m_message == message; }
    /// Why the last speech failed.
    QString problem() const { return m_problem; }

    /// Reads `selection`, or else the whole message.
    void read(const protocol::Message& message, const QString& selection);
    Q_INVOKABLE void test();
    Q_INVOKABLE void stop();
    Q_INVOKABLE void dismissProblem() { report({}); }

signals:
    void changed();

private:
    void follow(const protocol::Playback& playback);
    void handleReply(const Result<protocol::SpeechRef>& reply);
    void report(const QString& problem);

    BrokerLink& m_link;
    Lips m_lips;
    QString m_problem;
    qint64 m_message = 0;
    bool m_busy = false;
};

} // namespace cere::ui
