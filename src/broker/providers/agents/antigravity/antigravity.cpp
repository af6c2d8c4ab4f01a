#include "broker/providers/agents/antigravity/antigravity.h"

#include "broker/providers/agents/acp/acpsession.h"
#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/agents/antigravity/agymodels.h"
#include "broker/providers/agents/antigravity/agyprintsession.h"
#include "protocol/agentsettings.h"

namespace cere {
namespace {

class AgyAcpSession : public AcpSession {
public:
    using AcpSession::AcpSession;

    Task<protocol::ProviderStatus> inspect(Launch launch) override {
        return agy::catalog(std::move(launch), signedOutMessage(), false);
    }

private:
    Task<Result<Opened>> open(Launch launch, AgentTurn turn) override {
        auto& conversation = turn.request.conversation;
        const auto effort = agy::effortToPass(conversation.model, conversation.effort);
        if (!effort)
            co_return fail(effort.error());
        conversation.effort = *effort;
        launch.arguments = {u"acp"_s};
        co_return co_await AcpSession::open(std::move(launch), std::move(turn));
    }
};

std::unique_ptr<AgentSession> sessionFor(const AgentSpec& spec, const Settings& settings,
                                         const QVersionNumber& version) {
    return (version >= QVersionNumber{1, 5, 0} ? sessionOfType<AgyAcpSession>
                                               : sessionOfType<AgyPrintSession>)(spec, settings, version);
}

} // namespace

std::unique_ptr<Provider> makeAntigravity(const Settings& settings) {
    return std::make_unique<AgentProvider>(AgentSpec{.id = u"antigravity"_s,
                                                     .name = u"AntiGravity"_s,
                                                     .capabilities = {.images = true},
                                                     .command = u"agy"_s,
                                                     .pathVariable = "CERE_ANTIGRAVITY_BIN",
                                                     .pathSetting = &settings::antigravityPath,
                                                     .minimumVersion = {1, 0, 0},
                                                     .installAdvice = u"from antigravity.google"_s,
                                                     .signInCommand = u"agy"_s,
                                                     .makeSession = sessionFor},
                                           settings);
}

} // namespace cere
