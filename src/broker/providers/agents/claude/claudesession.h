#pragma once

#include "broker/providers/agents/agentsession.h"

#include <QSet>

namespace cere {

/// Claude Code's stream-json protocol, with permission prompts over the same pipes.
class ClaudeSession : public AgentSession {
public:
    ClaudeSession(const AgentSpec& spec, const Settings& settings);

    Task<protocol::ProviderStatus> inspect(Launch launch) override;

private:
    Task<Result<void>> open(Launch launch, TurnRequest request) override;
    Task<Result<void>> prompt(TurnRequest request) override;
    void interrupt() override;
    void handle(const QJsonObject& frame) override;

    Task<Reply> control(const QString& subtype);
    Task<Reply> connectProcess(Launch launch, QStringList options);

    void handleControlRequest(const QString& id, const QJsonObject& request);
    void answerControl(const QString& id, QJsonObject response);
    void handleSystem(const QJsonObject& frame);
    void handleStreamEvent(const QJsonObject& event);
    void handleAssistant(const QJsonObject& frame);
    void handleToolResults(const QJsonObject& frame);
    void handleResult(const QJsonObject& frame);
    void finishIfDone();

    QString m_project;
    qint64 m_lastRequestId = 0;
    bool m_historyMissing = false;

    // One prompt can give several results: work left in the background wakes the agent again when it ends.
    std::optional<TurnEnd> m_lastResult;
    bool m_busy = false;
    bool m_hasBackgroundWork = false;
    QTimer m_wakeUpWait;

    bool m_blockWasStreamed = false;
    bool m_signedOut = false;
    QSet<QString> m_deniedTools;
};

} // namespace cere
