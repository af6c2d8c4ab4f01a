#pragma once

#include "broker/tools/host/mcpmethods.h"

namespace cere {

class Providers;
struct TurnRecords;

/// Gives turns their tools and their level of access, as the gate decides.
class GatedTools : public QObject, public ToolHost {
public:
    /// Ends the work that tools have left running for a turn.
    using Settler = std::function<Task<>(QString conversation, std::stop_token stop)>;

    GatedTools(const ToolRegistry& registry, Permissions& permissions, const TurnRecords& records,
               Turns& turns, const Providers& providers);

    void serve(rpc::Server& server);
    void setSettler(Settler settler) { m_settler = std::move(settler); }

    QList<ToolOffer> toolsFor(const protocol::Conversation& conversation, Destination destination) override;
    Task<ToolOutcome> call(protocol::Conversation conversation, Destination destination, ToolRequest call,
                           std::stop_token stop) override;
    std::optional<McpServer> serverFor(const protocol::Conversation& conversation) override;
    bool bypasses(const protocol::Conversation& conversation) override;
    bool waives(const protocol::Conversation& conversation, const ApprovalRequest& request) override;
    Task<> settle(protocol::Conversation conversation, std::stop_token stop) override;

private:
    Result<protocol::EffectiveAccess> accessOf(const protocol::ConversationRef& ref) const;
    bool isAgent(const protocol::Conversation& conversation) const;
    void stopUnsandboxed();

    Permissions& m_permissions;
    const Conversations& m_conversations;
    Turns& m_turns;
    const Providers& m_providers;
    ToolRunner m_runner;
    McpMethods m_mcp;
    Settler m_settler;
    QSet<QString> m_skipping; ///< The agents that the Skip switch has let out of their sandboxes.
};

} // namespace cere
