#pragma once

#include "protocol/checkouts.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {

/// In Context: an agent's Compact, its plan's limits, and its worktree.
class AgentCard : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(bool compacts READ compacts NOTIFY changed)
    Q_PROPERTY(bool idle READ isIdle NOTIFY changed)
    Q_PROPERTY(QStringList quotas MEMBER m_quotas NOTIFY changed)
    Q_PROPERTY(QString worktree MEMBER m_worktree NOTIFY changed)
    /// What removing the worktree would lose. Empty until the user has tried.
    Q_PROPERTY(QString losses READ losses NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
public:
    AgentCard(BrokerLink& link, const ChatSession& chat, QObject* parent);

    bool compacts() const;
    bool isIdle() const { return !m_chat.isBusy(); }
    QString losses() const;

    Q_INVOKABLE void compact();
    Q_INVOKABLE void removeWorktree(bool discard);

signals:
    void changed();

private:
    void load();

    BrokerLink& m_link;
    const ChatSession& m_chat;
    QStringList m_quotas;
    QString m_worktree;
    QString m_problem;
    protocol::WorktreeRemoval m_removal;
};

} // namespace cere::ui
