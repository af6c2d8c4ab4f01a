#include "ui/agents/agentcard.h"

#include "base/paths.h"
#include "protocol/steering.h"

namespace cere::ui {

AgentCard::AgentCard(BrokerLink& link, const ChatSession& chat, QObject* parent)
    : QObject(parent), m_link(link), m_chat(chat) {
    connect(&chat, &ChatSession::changed, this, &AgentCard::load);
    load();
}

void AgentCard::load() {
    m_link.client().call(
        protocol::listQuotas, {}, this, [this](const Result<QList<protocol::Quota>>& quotas) {
            m_quotas.clear();
            for (const auto& quota : quotas.value_or(QList<protocol::Quota>{})) {
                if (quota.provider == m_chat.conversation().provider)
                    m_quotas.append(tr("Plan, %1: %2").arg(quota.window, protocol::quotaText(quota)));
            }
            emit changed();
        });
    m_link.client().call(
        protocol::getWorktree, {.conversation = m_chat.conversationId()}, this,
        [this](const Result<protocol::Worktree>& found) {
            m_worktree =
                found && !found->folder.isEmpty()
                    ? tr("On the branch %1, in %2").arg(found->branch, paths::abbreviateHome(found->folder))
                    : QString{};
            emit changed();
        });
}

bool AgentCard::compacts() const {
    return protocol::isSteerable(m_chat.conversation().provider) &&
           m_chat.conversation().state != protocol::State::Idle;
}

void AgentCard::compact() {
    m_link.client().call(protocol::sendMessage,
                         {.conversation = m_chat.conversationId(), .text = {protocol::compactCommand}}, this,
                         [this](const Result<protocol::Message>& sent) {
                             m_problem = sent ? QString{} : sent.error().message;
                             emit changed();
                         });
}

QString AgentCard::losses() const {
    constexpr qsizetype shownLimit = 200;
    if (m_removal.removed || m_removal.losses.isEmpty())
        return {};
    auto lines = m_removal.losses.mid(0, shownLimit);
    if (m_removal.losses.size() > shownLimit)
        lines.append(tr("And %1 more.").arg(m_removal.losses.size() - shownLimit));
    return tr("This exists nowhere else, and would be lost:\n") + lines.join(u'\n');
}

void AgentCard::removeWorktree(bool discard) {
    const protocol::RemoveWorktreeParams params{.conversation = m_chat.conversationId(),
                                                .confirmation = discard ? m_removal.confirmation : QString{}};
    m_link.client().call(protocol::removeWorktree, params, this,
                         [this](const Result<protocol::WorktreeRemoval>& removal) {
                             m_removal = removal.value_or(protocol::WorktreeRemoval{});
                             m_problem = removal ? QString{} : removal.error().message;
                             load();
                         });
}

} // namespace cere::ui
