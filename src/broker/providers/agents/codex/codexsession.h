#pragma once

#include "broker/providers/agents/agentsession.h"

#include <QSet>

namespace cere {

/// Codex's app-server protocol: JSON-RPC without the `jsonrpc` member.
class CodexSession : public AgentSession {
public:
    using AgentSession::AgentSession;

    Task<protocol::ProviderStatus> inspect(Launch launch) override;
    QStringList launchOptions(const protocol::Conversation& conversation) const override;

private:
    Task<Result<void>> open(Launch launch, TurnRequest request) override;
    Task<Result<void>> prompt(TurnRequest request) override;
    void interrupt() override;
    void handle(const QJsonObject& frame) override;

    Task<Reply> call(QString method, QJsonObject params);
    /// Launches and greets the server. Gives who is billed, or `Forbidden` if nobody is signed in.
    Task<Result<QString>> connectServer(Launch launch);
    Task<Reply> openThread(TurnRequest request);

    void handleRequest(const QJsonValue& id, const QString& method, const QJsonObject& params);
    void handleNotification(const QString& method, const QJsonObject& params);
    void reportProgress(const QString& method, const QJsonObject& params);
    void completeItem(const QJsonObject& item);
    void completeTurn(const QJsonObject& turn);

    QString m_project;
    QString m_threadId;
    QString m_turnId;
    QHash<QString, QJsonObject> m_openItems; ///< A file approval names its item and repeats nothing of it.
    QSet<QString> m_streamedItems;
    qint64 m_lastCallId = 0;
};

} // namespace cere
