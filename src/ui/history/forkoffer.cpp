#include "ui/history/forkoffer.h"

#include "protocol/history.h"

namespace cere::ui {

ForkOffer::ForkOffer(BrokerLink& link, const ProviderStore& providers, ChatSession& chat, QObject* parent)
    : QObject(parent), m_link(link), m_providers(providers), m_chat(chat) {
    connect(&chat, &ChatSession::changed, this, [this] {
        m_problem.clear();
        emit changed();
    });
}

QString ForkOffer::agent() const {
    const auto conversation = m_chat.conversation();
    const auto provider = m_providers.find(conversation.provider);
    return provider.capabilities.fork && !conversation.id.isEmpty() && !conversation.temporary ? provider.name
                                                                                               : QString{};
}

void ForkOffer::fork() {
    m_forking = true;
    emit changed();
    QCoro::connect(
        m_link.client().callPatiently(protocol::forkConversation, {.conversation = m_chat.conversationId()}),
        this, [this](const Result<protocol::Conversation>& made) {
            m_forking = false;
            m_problem = made ? QString{} : made.error().message;
            emit changed();
            if (made)
                m_chat.open(made->id);
        });
}

} // namespace cere::ui
