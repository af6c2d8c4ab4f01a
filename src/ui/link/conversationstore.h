#pragma once

#include "ui/link/brokerlink.h"
#include "ui/link/providerstore.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// A state in a word or two. Empty for one that needs no remark.
QString stateLabel(protocol::State state);

QString titleOf(const QString& title);
/// A time as a list shows it: the hour today, the weekday this week, and otherwise the date.
QString shortTime(qint64 milliseconds);

/// The conversations that changed most lately, newest first, and which of all are unread.
class ConversationStore : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(int unreadCount READ unreadCount NOTIFY changed)
public:
    ConversationStore(BrokerLink& link, const ProviderStore& providers);

    const QList<protocol::Conversation>& all() const { return m_all; }
    int unreadCount() const { return static_cast<int>(m_unread.size()); }
    /// Its provider and its project's name.
    QString placeOf(const protocol::Conversation& conversation) const;

signals:
    void changed();

private:
    void put(const protocol::Conversation& conversation);
    void remove(const QString& id);

    const ProviderStore& m_providers;
    QList<protocol::Conversation> m_all;
    QSet<QString> m_unread;
};

} // namespace cere::ui
