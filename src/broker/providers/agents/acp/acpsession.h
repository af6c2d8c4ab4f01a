#pragma once

#include "broker/providers/agents/rpcsession.h"

#include <QSet>

namespace cere {

/// Version 1 of the Agent Client Protocol. The agent uses its own files and terminals; Cere offers it
/// neither.
class AcpSession : public RpcSession {
public:
    using RpcSession::RpcSession;

    Task<protocol::ProviderStatus> inspect(Launch launch) override;

protected:
    Task<Result<Opened>> open(Launch launch, AgentTurn turn) override;

private:
    Task<Result<void>> prompt(AgentTurn turn) override;
    void interrupt() override;
    void handleRequest(const QJsonValue& id, const QString& method, const QJsonObject& params) override;
    void handleNotification(const QString& method, const QJsonObject& params) override;
    Error errorFrom(const QJsonValue& error) const override;

    /// Gives the agent's greeting.
    Task<Reply> connectAgent(Launch launch);
    /// Fails with `NotFound` if the agent cannot give the session back.
    Task<Reply> reopenSession(QJsonObject params);
    Task<Result<void>> chooseModel(protocol::Conversation conversation, QJsonObject session);

    void askPermission(const QJsonValue& id, const QJsonObject& params);
    /// Merges `update` into what is known of its tool call, and reports that.
    QJsonObject updateTool(const QJsonObject& update);

    QString m_project;
    QString m_sessionId;
    QJsonObject m_capabilities;
    QHash<QString, QJsonObject> m_tools;
    QSet<QString> m_deniedTools;
    qint64 m_updates = 0;
    bool m_prompted = false;
};

} // namespace cere
