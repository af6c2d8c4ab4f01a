#include "broker/tools/host/gatedtools.h"

#include "broker/conversations/conversations.h"
#include "broker/conversations/turns.h"
#include "broker/permissions/gate/permissions.h"
#include "broker/providers/providers.h"
#include "protocol/rpc/server.h"

namespace cere {

using protocol::Conversation;

GatedTools::GatedTools(const ToolRegistry& registry, Permissions& permissions, const TurnRecords& records,
                       Turns& turns, const Providers& providers)
    : m_permissions(permissions),
      m_conversations(records.conversations),
      m_turns(turns),
      m_providers(providers),
      m_runner(registry, permissions, records.approvals),
      m_mcp(m_runner, records.conversations, turns) {
    connect(&permissions, &Permissions::policyChanged, this, &GatedTools::stopUnsandboxed);
}

QList<ToolOffer> GatedTools::toolsFor(const Conversation& conversation, Destination destination) {
    QList<ToolOffer> offers;
    for (const auto* tool : m_runner.offeredTo({.conversation = conversation, .destination = destination})) {
        offers.append({.name = QString::fromUtf8(tool->spec.name),
                       .description = QString::fromUtf8(tool->spec.description),
                       .parameters = tool->schema()});
    }
    return offers;
}

Task<ToolOutcome> GatedTools::call(Conversation conversation, Destination destination, ToolRequest call,
                                   std::stop_token stop) {
    return m_runner.run({.actor = {.conversation = conversation, .destination = destination},
                         .turn = m_turns.sinkOf(conversation.id),
                         .tool = call.name,
                         .arguments = call.arguments},
                        std::move(stop));
}

std::optional<McpServer> GatedTools::serverFor(const Conversation& conversation) {
    return m_mcp.open(conversation);
}

bool GatedTools::isAgent(const Conversation& conversation) const {
    const auto provider = m_providers.find(conversation.provider);
    return provider && (*provider)->identity().kind == protocol::ProviderKind::Agent;
}

bool GatedTools::bypasses(const Conversation& conversation) {
    const auto basis = gate::decideOwnTools(conversation, m_permissions.policyIn(conversation.id));
    if (basis == protocol::Basis::Skipped && isAgent(conversation))
        m_skipping.insert(conversation.id);
    return protocol::allows(basis);
}

bool GatedTools::waives(const Conversation& conversation, const ApprovalRequest& request) {
    return !protocol::isForUserAlone(request.kind) && bypasses(conversation);
}

/// A running agent cannot be put back into its sandbox, so it ends when the switch is turned off.
void GatedTools::stopUnsandboxed() {
    if (m_skipping.isEmpty() || m_permissions.policy().skipCli)
        return;
    for (const auto& id : std::exchange(m_skipping, {})) {
        if (const auto record = m_conversations.find(id); !record || bypasses(record->summary))
            continue;
        if (auto* turn = m_turns.sinkOf(id))
            turn->notice(u"Skip CLI permission prompts was turned off, so this turn was stopped."_s);
        m_turns.stop({.conversation = id});
    }
}

Task<> GatedTools::settle(Conversation conversation, std::stop_token stop) {
    m_mcp.close(conversation.id);
    co_await m_runner.finish(conversation.id);
    if (m_settler)
        co_await m_settler(conversation.id, stop);
}

Result<protocol::EffectiveAccess> GatedTools::accessOf(const protocol::ConversationRef& ref) const {
    const auto record = m_conversations.find(ref.conversation);
    if (!record)
        return fail(record.error());
    const auto& conversation = record->summary;
    if (isAgent(conversation)) {
        return protocol::EffectiveAccess{
            .categories = m_runner.accessOf(McpMethods::agentOf(conversation)),
            .ownTools = gate::decideOwnTools(conversation, m_permissions.policyIn(conversation.id))};
    }
    // Only a turn learns all about its model, so this takes the most that the catalog leaves possible.
    Destination destination{.images = true};
    for (const auto& provider : m_providers.list()) {
        if (provider.id != conversation.provider)
            continue;
        const auto& models = provider.status.models;
        const auto model = models.value(
            std::ranges::find(models, conversation.model, &protocol::ModelInfo::id) - models.begin());
        destination = {.local = provider.kind == protocol::ProviderKind::Model && !model.cloud,
                       .images = model.images.value_or(true)};
    }
    return protocol::EffectiveAccess{
        .categories = m_runner.accessOf({.conversation = conversation, .destination = destination})};
}

void GatedTools::serve(rpc::Server& server) {
    m_mcp.serve(server);
    server.add(protocol::effectiveAccess, std::bind_front(&GatedTools::accessOf, this));
}

} // namespace cere
