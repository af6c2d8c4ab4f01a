#pragma once

#include "protocol/listening.h"
#include "ui/link/brokerlink.h"

namespace cere::ui {

/// Push to talk, up to the text that the user has reviewed.
class Dictation : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(bool recording READ isRecording NOTIFY changed)
    Q_PROPERTY(bool transcribing READ isTranscribing NOTIFY changed)
    Q_PROPERTY(bool reviewing READ isReviewing NOTIFY changed)
    Q_PROPERTY(QString progress READ progress NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    /// The latest levels from 0 to 1, the newest last.
    Q_PROPERTY(QList<qreal> levels MEMBER m_levels NOTIFY changed)
    Q_PROPERTY(QString text MEMBER m_text NOTIFY textChanged)
public:
    Dictation(BrokerLink& link, QObject* parent);

    bool isRecording() const;
    bool isTranscribing() const { return m_status.state == protocol::ListenState::Transcribing; }
    bool isReviewing() const { return m_status.state == protocol::ListenState::Review; }
    QString progress() const;
    QString problem() const { return m_status.problem; }

    /// Starts a recording, or finishes it.
    Q_INVOKABLE void toggle();
    Q_INVOKABLE void accept();
    Q_INVOKABLE void dismiss();
    Q_INVOKABLE void dismissProblem();

signals:
    void changed();
    void textChanged();
    /// There is something new to see, perhaps after a key was pressed in another program.
    void wantsAttention();
    void accepted(const QString& text);

private:
    void follow(const protocol::Listening& status);

    BrokerLink& m_link;
    protocol::Listening m_status;
    QList<qreal> m_levels;
    QString m_text;
};

} // namespace cere::ui
