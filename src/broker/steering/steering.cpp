#include "broker/steering/steering.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/workfolder.h"
#include "broker/providers/providers.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

constexpr qsizetype completionLimit = 8;

} // namespace

AgentProvider* Steering::agentNamed(const QString& provider) const {
    return dynamic_cast<AgentProvider*>(m_providers.find(provider).value_or(nullptr));
}

Task<Result<protocol::ConversationRef>> Steering::steer(protocol::SteerParams params) {
    const auto record = m_records.conversations.find(params.conversation);
    if (!record)
        co_return fail(record.error());
    const auto id = record->summary.id;
    auto* agent = agentNamed(record->summary.provider);
    if (agent == nullptr || !protocol::isSteerable(record->summary.provider))
        co_return fail(ErrorCode::InvalidParams,
                       u"Only Codex and Claude Code can be steered. Queue the message instead."_s);
    if (text::isBlank(params.text.value))
        co_return fail(ErrorCode::InvalidParams, u"The message is empty."_s);
    if (const auto steered = co_await agent->steer(id, params.text.value, params.literal.value_or(false));
        !steered)
        co_return fail(steered.error());
    if (m_records.conversations.find(id))
        m_records.transcripts.add(m_records.transcripts.stamp(
            {.conversation = id, .role = protocol::Role::User, .text = params.text.value}));
    co_return protocol::ConversationRef{.conversation = id};
}

Task<Result<QList<protocol::Completion>>> Steering::complete(protocol::CompleteParams params) {
    const auto record =
        params.conversation
            ? m_records.conversations.find(*params.conversation)
            : ConversationRecord{.summary = {.provider = params.provider.value_or(protocol::Name{}).value,
                                             .project = params.project.value_or(protocol::Path{}).value}};
    if (!record)
        co_return fail(record.error());
    const auto word = params.word.value;
    const auto folder = workFolder(record->summary, record->memo);
    auto* agent = agentNamed(record->summary.provider);
    QList<protocol::Completion> found;
    if (agent != nullptr && word.startsWith(u'@') && folder.startsWith(u'/')) {
        for (const auto& path : co_await m_files.find(folder, word.sliced(1), completionLimit))
            found.append({.text = path.contains(u' ') ? u"@\"%1\""_s.arg(path) : QString{u'@' + path}});
    } else if (agent != nullptr && protocol::isSteerable(record->summary.provider)) {
        found = co_await agent->commands(record->summary.id);
        found.removeIf([&](const protocol::Completion& command) {
            return (word[0] != u'/' && word[0] != command.text[0]) ||
                   !command.text.contains(word.sliced(1), Qt::CaseInsensitive);
        });
        std::ranges::sort(found, {}, [&](const protocol::Completion& command) {
            return std::pair{command.text.indexOf(word.sliced(1), 0, Qt::CaseInsensitive), command.text};
        });
    }
    co_return found.mid(0, completionLimit);
}

QList<protocol::Quota> Steering::quotas() const {
    QList<protocol::Quota> all;
    for (const auto& provider : m_providers.list()) {
        if (const auto* agent = agentNamed(provider.id))
            all += agent->quotas();
    }
    all.removeIf([](const protocol::Quota& quota) {
        return quota.resetsAt != 0 && quota.resetsAt < QDateTime::currentMSecsSinceEpoch();
    });
    return all;
}

void Steering::serve(rpc::Server& server) {
    server.add(protocol::steerConversation, std::bind_front(&Steering::steer, this));
    server.add(protocol::completeWord, std::bind_front(&Steering::complete, this));
    server.add(protocol::listQuotas, std::bind_front(&Steering::quotas, this));
}

} // namespace cere
