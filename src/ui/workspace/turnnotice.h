#pragma once

#include "ui/link/conversationstore.h"

namespace cere::ui {

/// The latest turn that completed or went wrong, until it is dismissed. One that the user ended is no news.
class TurnNotice : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(QString conversationId READ conversationId NOTIFY changed)
    Q_PROPERTY(bool succeeded READ succeeded NOTIFY changed)
    Q_PROPERTY(QString heading READ heading NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
public:
    TurnNotice(const ConversationStore& conversations, const ProviderStore& providers);

    /// Empty while there is nothing to tell.
    QString conversationId() const { return m_told.id; }
    bool succeeded() const { return m_told.state == protocol::State::Completed; }
    QString heading() const;
    QString title() const { return m_told.title; }

    Q_INVOKABLE void dismiss();

signals:
    void changed();
    void turnEnded(bool succeeded);

private:
    void review();
    void tell(const protocol::Conversation& conversation);

    const ConversationStore& m_conversations;
    const ProviderStore& m_providers;
    QSet<QString> m_busy;
    protocol::Conversation m_told;
};

} // namespace cere::ui
