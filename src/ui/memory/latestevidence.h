#pragma once

#include "ui/chat/chatsession.h"

namespace cere::ui {

/// What memory last gave to a conversation, for its Context view.
class LatestEvidence : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(QStringList passages MEMBER m_passages NOTIFY changed)
public:
    LatestEvidence(BrokerLink& link, const SettingStore& settings, const ChatSession& chat, QObject* parent);

signals:
    void changed();

private:
    QStringList m_passages;
};

} // namespace cere::ui
