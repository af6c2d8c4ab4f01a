#pragma once

#include "broker/providers/agents/agentsession.h"

namespace cere {

/// AntiGravity's print mode. It cannot ask: whatever needs an approval, it denies by itself.
class AgyPrintSession : public AgentSession {
public:
    using AgentSession::AgentSession;

    Task<protocol::ProviderStatus> inspect(Launch launch) override;

private:
    Task<Result<Opened>> open(Launch launch, AgentTurn turn) override;
    Task<Result<void>> prompt(AgentTurn turn) override;
    void interrupt() override;
    void handle(const QJsonObject& frame) override;

    void handleStep(const QJsonValue& step);
    void handleResult(const QJsonValue& result);

    QString m_conversationId;
    bool m_hasSpoken = false;
};

} // namespace cere
