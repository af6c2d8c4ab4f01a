#include "broker/providers/agents/claude/claude.h"

#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/claude/claudesession.h"
#include "protocol/connectionsettings.h"

namespace cere {

std::unique_ptr<Provider> makeClaude(const Settings& settings) {
    return std::make_unique<AgentProvider>(
        AgentSpec{.id = u"claude"_s,
                  .name = u"Claude Code"_s,
                  .command = u"claude"_s,
                  .pathVariable = "CERE_CLAUDE_BIN",
                  .pathSetting = &settings::claudePath,
                  .minimumVersion = {2, 1, 259},
                  .installCommand = u"npm install -g @anthropic-ai/claude-code"_s,
                  .signInCommand = u"claude auth login"_s,
                  .keyVariable = u"ANTHROPIC_API_KEY"_s,
                  .makeSession = std::make_unique<ClaudeSession, const AgentSpec&, const Settings&>},
        settings);
}

} // namespace cere
