#include "ui/link/conversationstore.h"

#include <QFileInfo>
#include <QLocale>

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

QString titleOf(const QString& title) {
    return title.isEmpty() ? ConversationStore::tr("Untitled") : title;
}

QString shortTime(qint64 milliseconds) {
    const auto time = QDateTime::fromMSecsSinceEpoch(milliseconds);
    const auto days = time.date().daysTo(QDate::currentDate());
    return QLocale{}.toString(time, days < 1     ? u"HH:mm"_s
                                    : days < 7   ? u"ddd"_s
                                    : days < 300 ? u"d MMM"_s
                                                 : u"MMM yyyy"_s);
}

ConversationStore::ConversationStore(BrokerLink& link, const ProviderStore& providers)
    : m_providers(providers) {
    auto& client = link.client();
    connect(&link, &BrokerLink::synchronised, this, [this, &client](const protocol::Snapshot& snapshot) {
        m_all = snapshot.conversations.conversations;
        emit changed();
        client.call(
            protocol::listConversations, {.limit = {{1000}}, .unread = true}, this, [this](const auto& page) {
                m_unread.clear();
                for (const auto& conversation : page.value_or(protocol::ConversationPage{}).conversations)
                    m_unread.insert(conversation.id);
                emit changed();
            });
    });
    client.on(protocol::conversationChanged, this, std::bind_front(&ConversationStore::put, this));
    client.on(protocol::conversationRemoved, this, [this](const auto& ref) {
        remove(ref.conversation);
        emit changed();
    });
}

void ConversationStore::put(const Conversation& conversation) {
    constexpr qsizetype keptCount = 200;
    remove(conversation.id);
    m_all.insert(
        std::ranges::lower_bound(m_all, conversation.updatedAt, std::greater{}, &Conversation::updatedAt),
        conversation);
    if (m_all.size() > keptCount && !isBusy(m_all.last().state))
        m_all.removeLast();
    if (conversation.unread)
        m_unread.insert(conversation.id);
    emit changed();
}

void ConversationStore::remove(const QString& id) {
    m_all.removeIf([&](const Conversation& known) { return known.id == id; });
    m_unread.remove(id);
}

QString ConversationStore::placeOf(const Conversation& conversation) const {
    const auto provider = m_providers.find(conversation.provider).name;
    return conversation.project.isEmpty() ? provider
                                          : provider + u" · "_s + QFileInfo{conversation.project}.fileName();
}

} // namespace cere::ui
