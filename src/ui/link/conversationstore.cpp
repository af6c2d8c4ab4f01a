#include "ui/link/conversationstore.h"

#include <QFileInfo>

namespace cere::ui {

using protocol::Conversation;
using protocol::State;

QString stateLabel(State state) {
    switch (state) {
    case State::Working:
        return ConversationStore::tr("Working");
    case State::Waiting:
        return ConversationStore::tr("Needs you");
    case State::Incomplete:
        return ConversationStore::tr("Incomplete");
    case State::Stopped:
        return ConversationStore::tr("Stopped");
    case State::Interrupted:
        return ConversationStore::tr("Interrupted");
    case State::Failed:
        return ConversationStore::tr("Failed");
    case State::Denied:
        return ConversationStore::tr("Denied");
    default:
        return {};
    }
}

ConversationStore::ConversationStore(BrokerLink& link, const ProviderStore& providers)
    : m_link(link),
      m_providers(providers),
      m_rows({"conversationId", "title", "place", "status", "statusLabel"}, this) {
    connect(&link, &BrokerLink::synchronised, this, [this](const protocol::Snapshot& snapshot) {
        m_all = snapshot.conversations.conversations;
        m_more = snapshot.conversations.more;
        QList<RowModel::Row> rows;
        for (const auto& conversation : std::as_const(m_all))
            rows.append(rowOf(conversation));
        m_rows.assign(rows);
        emit changed();
    });
    link.client().on(protocol::conversationChanged, this, std::bind_front(&ConversationStore::put, this));
    link.client().on(protocol::conversationRemoved, this,
                     [this](const auto& ref) { remove(ref.conversation); });
}

void ConversationStore::fetchMore() {
    if (m_all.isEmpty() || !std::exchange(m_more, false))
        return;
    m_link.client().call(
        protocol::listConversations, {.before = m_all.last().updatedAt}, this, [this](const auto& page) {
            m_more = !page || page->more;
            for (const auto& conversation : page ? page->conversations : QList<Conversation>{})
                put(conversation);
        });
}

void ConversationStore::put(const Conversation& conversation) {
    m_all.removeIf([&](const Conversation& known) { return known.id == conversation.id; });
    const auto position =
        std::ranges::lower_bound(m_all, conversation.updatedAt, std::greater{}, &Conversation::updatedAt) -
        m_all.begin();
    m_all.insert(position, conversation);
    m_rows.put(position, rowOf(conversation));
    emit changed();
}

void ConversationStore::remove(const QString& id) {
    const auto position = std::ranges::find(m_all, id, &Conversation::id) - m_all.begin();
    if (position == m_all.size())
        return;
    m_all.remove(position);
    m_rows.erase(position);
    emit changed();
}

RowModel::Row ConversationStore::rowOf(const Conversation& conversation) const {
    auto place = m_providers.find(conversation.provider).name;
    if (!conversation.project.isEmpty())
        place += u" · "_s + QFileInfo{conversation.project}.fileName();
    return {conversation.id, conversation.title.isEmpty() ? tr("Untitled") : conversation.title, place,
            json::nameOf(conversation.state), stateLabel(conversation.state)};
}

} // namespace cere::ui
