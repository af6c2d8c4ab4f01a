#pragma once

#include "broker/providers/agents/agentsession.h"
#include "broker/providers/agents/claude/claudeprogress.h"

namespace cere {

/// Claude Code's stream-json protocol, with permission prompts over the same pipes.
class ClaudeSession : public AgentSession {
public:
    ClaudeSession(const AgentSpec& spec, const Settings& settings);

    Task<protocol::ProviderStatus> inspect(Launch launch) override;
    QStringList launchOptions(const AgentTurn& turn) const override;
    Task<Result<void>> steer(QString text, bool literal) override;
    Task<QList<protocol::Completion>> commands() override;

private:
    Task<Result<Opened>> open(Launch launch, AgentTurn turn) override;
    Task<Result<void>> prompt(AgentTurn turn) override;
    void interrupt() override;
    void handle(const QJsonObject& frame) override;

    Task<Reply> control(const QString& subtype, QJsonObject request = {});
    Task<Reply> connectProcess(Launch launch, QStringList options, QJsonObject greeting);

    void handleControlRequest(const QString& id, const QJsonObject& request);
    void askAboutTool(const QString& id, const QJsonObject& request);
    void answerControl(const QString& id, const QJsonObject& response);
    void reportQuota(const QJsonValue& limit);
    void handleSystem(const QJsonObject& frame);
    void handleResult(const QJsonObject& frame);
    void finishIfDone();

    QString m_project;
    bool m_temporary = false;
    qint64 m_lastRequestId = 0;
    bool m_historyMissing = false;
    ClaudeProgress m_progress;
    QJsonArray m_commands;

    // One prompt can give several results: work left in the background wakes the agent again when it ends.
    std::optional<TurnEnd> m_lastResult;
    bool m_busy = false;
    bool m_hasBackgroundWork = false;
    QTimer m_wakeUpWait;
    QTimer m_steerWait; ///< A message that crossed the end of the turn wakes the agent too.
};

} // namespace cere
