#pragma once

#include "ui/chat/chatsession.h"

namespace cere::ui {

/// Forks the open conversation in its agent's own history, and opens the fork.
class ForkOffer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(QString agent READ agent NOTIFY changed)
    Q_PROPERTY(bool ready READ isReady NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
public:
    ForkOffer(BrokerLink& link, const ProviderStore& providers, ChatSession& chat, QObject* parent);

    /// Empty unless the conversation can be forked at all.
    QString agent() const;
    bool isReady() const { return !m_forking && !protocol::isBusy(m_chat.conversation().state); }

    Q_INVOKABLE void fork();

signals:
    void changed();

private:
    BrokerLink& m_link;
    const ProviderStore& m_providers;
    ChatSession& m_chat;
    QString m_problem;
    bool m_forking = false;
};

} // namespace cere::ui
