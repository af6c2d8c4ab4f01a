#include "ui/workspace/turnnotice.h"

namespace cere::ui {

using protocol::Conversation;
using protocol::State;

TurnNotice::TurnNotice(const ConversationStore& conversations, const ProviderStore& providers)
    : m_conversations(conversations), m_providers(providers) {
    connect(&conversations, &ConversationStore::changed, this, &TurnNotice::review);
}

QString TurnNotice::heading() const {
    const auto name = m_providers.find(m_told.provider).name;
    switch (m_told.state) {
    case State::Completed:
        return tr("%1 has finished").arg(name);
    case State::Incomplete:
        return tr("%1 broke off").arg(name);
    case State::Interrupted:
        return tr("%1 was interrupted").arg(name);
    default:
        return tr("%1 failed").arg(name);
    }
}

void TurnNotice::dismiss() {
    if (!std::exchange(m_told, {}).id.isEmpty())
        emit changed();
}

void TurnNotice::review() {
    const auto& all = m_conversations.all();
    const auto told = std::ranges::find(all, m_told.id, &Conversation::id);
    if (told == all.end() || protocol::isBusy(told->state))
        dismiss();

    const auto wereBusy = std::exchange(m_busy, {});
    for (const auto& conversation : all) {
        if (protocol::isBusy(conversation.state))
            m_busy.insert(conversation.id);
        else if (wereBusy.contains(conversation.id))
            tell(conversation);
    }
}

void TurnNotice::tell(const Conversation& conversation) {
    if (conversation.state == State::Stopped || conversation.state == State::Denied)
        return;
    const bool completed = conversation.state == State::Completed;
    emit turnEnded(completed);
    // Good news must not push a failure out of sight.
    if (completed && !m_told.id.isEmpty() && !succeeded())
        return;
    m_told = conversation;
    emit changed();
}

} // namespace cere::ui
