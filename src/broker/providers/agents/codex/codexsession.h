#pragma once

#include "broker/providers/agents/codex/codexprogress.h"
#include "broker/providers/agents/rpcsession.h"

namespace cere {

/// Codex's app-server protocol.
class CodexSession : public RpcSession {
public:
    using RpcSession::RpcSession;

    Task<protocol::ProviderStatus> inspect(Launch launch) override;
    QStringList launchOptions(const AgentTurn& turn) const override;
    Task<Result<void>> steer(QString text, bool literal) override;
    Task<QList<protocol::Completion>> commands() override;
    /// Launches and greets the server.
    Task<Result<void>> connectServer(Launch launch);

private:
    Task<Result<Opened>> open(Launch launch, AgentTurn turn) override;
    Task<Result<void>> prompt(AgentTurn turn) override;
    void interrupt() override;
    void handleRequest(const QJsonValue& id, const QString& method, const QJsonObject& params) override;
    void handleNotification(const QString& method, const QJsonObject& params) override;
    Error errorFrom(const QJsonValue& error) const override;

    /// Connects, and gives who is billed, or `Forbidden` if nobody is signed in.
    Task<Result<QString>> signIn(Launch launch);
    QJsonObject threadOptions(const TurnRequest& request) const;
    Task<Result<void>> startTurn(QJsonArray input);
    Task<Result<void>> compact();
    void reportQuota(const QJsonValue& limits);

    /// Shows the questions in a message. Codex does not wait for these; their answers go back as input.
    void askInPassing(const QJsonObject& item);
    Task<> sendAnswers(QString answers);
    TurnEnd endOf(const QJsonValue& turn) const;
    void followOwnTurn(const QString& method, const QJsonObject& params);
    void finishIfDone();

    QString m_project;
    QString m_threadId;
    QString m_turnId;
    QJsonObject m_turnOptions;
    QHash<QString, QJsonObject> m_openItems; ///< A file approval names its item and repeats nothing of it.
    CodexProgress m_progress;
    std::optional<TurnEnd> m_end; ///< Of Codex's own turn. Cere's goes on while anything that it left does.
    QString m_endedTurnId;
    /// Answers that joined a running turn, until the model goes on after them. At the turn's very end it does
    /// not.
    QString m_unheard;
    bool m_isUnheardRecorded = false;
    int m_openQuestions = 0;
};

} // namespace cere
