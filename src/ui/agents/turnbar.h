#pragma once

#include "ui/chat/chatsession.h"

namespace cere::ui {

/// Above the message box: an agent's branch, what its last turn changed, and steering the running one.
class TurnBar : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its bar")
    Q_PROPERTY(QString branch MEMBER m_branch NOTIFY changed)
    Q_PROPERTY(QString changes MEMBER m_changes NOTIFY changed)
    Q_PROPERTY(bool canSteer READ canSteer NOTIFY changed)
public:
    TurnBar(BrokerLink& link, ChatSession& chat, Extensions& extensions, QObject* parent);

    bool canSteer() const;
    Q_INVOKABLE void steer();
    Q_INVOKABLE void review() { emit m_extensions.pageRequested(u"changes"_s); }

signals:
    void changed();

private:
    void follow();
    void load();

    BrokerLink& m_link;
    ChatSession& m_chat;
    Extensions& m_extensions;
    std::pair<QString, qint64> m_loaded; ///< A conversation, and when it last began or ended a turn.
    QString m_branch;
    QString m_changes;
    bool m_steering = false;
};

} // namespace cere::ui
