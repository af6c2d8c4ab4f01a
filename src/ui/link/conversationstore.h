#pragma once

#include "ui/link/brokerlink.h"
#include "ui/link/providerstore.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// A state in a word or two. Empty for one that needs no remark.
QString stateLabel(protocol::State state);

/// The broker's conversations, newest first, fetched a page at a time.
class ConversationStore : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
public:
    ConversationStore(BrokerLink& link, const ProviderStore& providers);

    RowModel* rows() { return &m_rows; }
    const QList<protocol::Conversation>& all() const { return m_all; }

    Q_INVOKABLE void fetchMore();

signals:
    void changed();

private:
    void put(const protocol::Conversation& conversation);
    void remove(const QString& id);
    RowModel::Row rowOf(const protocol::Conversation& conversation) const;

    BrokerLink& m_link;
    const ProviderStore& m_providers;
    QList<protocol::Conversation> m_all;
    RowModel m_rows;
    bool m_more = false;
};

} // namespace cere::ui
