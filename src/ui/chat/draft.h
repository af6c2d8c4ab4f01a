#pragma once

#include "ui/link/brokerlink.h"

namespace cere::ui {

/// The text in the message box. Each conversation has its own, which the broker stores soon after it changes.
class Draft : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
    Q_PROPERTY(QString text READ text WRITE setText NOTIFY textChanged)
public:
    explicit Draft(BrokerLink& link);

    QString text() const { return m_text; }
    void setText(const QString& text);

    /// Switches to a conversation's draft. An empty id is the one for a new conversation.
    void open(const QString& conversation);
    /// Takes `sent` out of a conversation's draft, and keeps what was typed after it.
    void removeSent(const QString& conversation, const QString& sent);
    void save();

signals:
    void textChanged();
    /// The text was not typed just now, so typing goes on at its end.
    void replaced();

private:
    void replace(const QString& text);
    void load();

    BrokerLink& m_link;
    QString m_conversation;
    QString m_text;
    QHash<QString, QString> m_unsaved; ///< Kept until the broker confirms, through any outage.
    QTimer m_saveTimer;
    quint64 m_revision = 0;
};

} // namespace cere::ui
