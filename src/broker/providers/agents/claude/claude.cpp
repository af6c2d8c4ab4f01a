#include "broker/providers/agents/claude/claude.h"

#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/claude/claudehistory.h"
#include "broker/providers/agents/claude/claudesession.h"
#include "protocol/connectionsettings.h"

namespace cere {

std::unique_ptr<Provider> makeClaude(const Settings& settings) {
    return std::make_unique<AgentProvider>(
        AgentSpec{.id = u"claude"_s,
                  .name = u"Claude Code"_s,
                  .capabilities =
                      {.images = true, .temporary = true, .readOnly = true, .fork = true, .history = true},
                  .command = u"claude"_s,
                  .pathVariable = "CERE_CLAUDE_BIN",
                  .pathSetting = &settings::claudePath,
                  .minimumVersion = {2, 1, 259},
                  .installAdvice = u"with `npm install -g @anthropic-ai/claude-code`"_s,
                  .signInCommand = u"claude auth login"_s,
                  .keyVariable = u"ANTHROPIC_API_KEY"_s,
                  .makeSession = sessionOfType<ClaudeSession>,
                  .makeHistory = [](AgentProvider&) { return std::make_unique<ClaudeHistory>(); }},
        settings);
}

} // namespace cere
