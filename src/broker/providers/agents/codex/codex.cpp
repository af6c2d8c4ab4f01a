#include "broker/providers/agents/codex/codex.h"

#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/codex/codexhistory.h"
#include "broker/providers/agents/codex/codexsession.h"
#include "protocol/connectionsettings.h"

namespace cere {

std::unique_ptr<Provider> makeCodex(const Settings& settings) {
    return std::make_unique<AgentProvider>(
        AgentSpec{.id = u"codex"_s,
                  .name = u"Codex"_s,
                  .capabilities =
                      {.images = true, .temporary = true, .readOnly = true, .fork = true, .history = true},
                  .command = u"codex"_s,
                  .pathVariable = "CERE_CODEX_BIN",
                  .pathSetting = &settings::codexPath,
                  .minimumVersion = {0, 158, 0},
                  .installAdvice = u"with `npm install -g @openai/codex`"_s,
                  .signInCommand = u"codex login"_s,
                  .keyVariable = u"OPENAI_API_KEY"_s,
                  .makeSession = sessionOfType<CodexSession>,
                  .makeHistory = std::make_unique<CodexHistory, AgentProvider&>},
        settings);
}

} // namespace cere
