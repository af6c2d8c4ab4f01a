#pragma once

#include "broker/providers/agents/agentsession.h"

namespace cere {

/// An agent that speaks JSON-RPC in both directions.
class RpcSession : public AgentSession {
public:
    using AgentSession::AgentSession;

    /// An `endless` call may take as long as a turn.
    Task<Reply> call(QString method, QJsonObject params, bool endless = false);

protected:
    virtual void handleRequest(const QJsonValue& id, const QString& method, const QJsonObject& params) = 0;
    virtual void handleNotification(const QString& method, const QJsonObject& params) = 0;
    virtual Error errorFrom(const QJsonValue& error) const;

    void notify(const QString& method, const QJsonObject& params);
    void respond(const QJsonValue& id, const QJsonObject& result);
    /// Answers a request that Cere does not know with an error, and tells the user.
    void refuse(const QJsonValue& id, const QString& method);
    static QString keyOf(const QJsonValue& id) { return id.toVariant().toString(); }

private:
    void handle(const QJsonObject& frame) final;

    qint64 m_lastCallId = 0;
};

} // namespace cere
