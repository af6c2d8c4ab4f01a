#include "broker/providers/agents/codex/codex.h"

#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/codex/codexsession.h"
#include "protocol/connectionsettings.h"

namespace cere {

std::unique_ptr<Provider> makeCodex(const Settings& settings) {
    return std::make_unique<AgentProvider>(
        AgentSpec{.id = u"codex"_s,
                  .name = u"Codex"_s,
                  .command = u"codex"_s,
                  .pathVariable = "CERE_CODEX_BIN",
                  .pathSetting = &settings::codexPath,
                  .minimumVersion = {0, 158, 0},
                  .installCommand = u"npm install -g @openai/codex"_s,
                  .signInCommand = u"codex login"_s,
                  .keyVariable = u"OPENAI_API_KEY"_s,
                  .makeSession = std::make_unique<CodexSession, const AgentSpec&, const Settings&>},
        settings);
}

} // namespace cere
