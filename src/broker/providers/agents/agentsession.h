#pragma once

#include "broker/providers/agents/agentprocess.h"
#include "broker/providers/agents/agentspec.h"
#include "broker/providers/provider.h"

namespace cere {

/// One running agent, serving one conversation or one check. A subclass speaks its wire protocol.
class AgentSession : public QObject {
    Q_OBJECT
public:
    AgentSession(const AgentSpec& spec, const Settings& settings);

    /// Launches the agent outside any project, and reads its sign-in state and models.
    virtual Task<protocol::ProviderStatus> inspect(Launch launch) = 0;
    /// Runs a turn. The first one launches the agent and resumes the conversation.
    Task<TurnEnd> runTurn(Launch launch, TurnRequest request, TurnSink* sink, std::stop_token stop);
    /// Ends the agent and everything that it started. Gives whether that is confirmed.
    Task<bool> end();

    /// Whether it can take another turn.
    bool isUsable() const { return m_opened && !m_ended; }
    /// Everything that is fixed at launch. When this changes, the conversation needs a new session.
    virtual QStringList launchOptions(const protocol::Conversation& conversation) const;

signals:
    void exited();

protected:
    using Reply = Result<QJsonObject>;

    /// Starts the process and makes it ready for the conversation.
    virtual Task<Result<void>> open(Launch launch, TurnRequest request) = 0;
    /// Hands over the message. The subclass calls `finishTurn()` when the agent is done.
    virtual Task<Result<void>> prompt(TurnRequest request) = 0;
    virtual void interrupt() = 0;
    virtual void handle(const QJsonObject& frame) = 0;

    Result<void> startProcess(const Launch& launch) { return m_process.start(launch); }
    void send(const QJsonObject& frame) { m_process.send(frame); }

    /// Sends `frame`, and waits until `settle()` is called with `id`, the agent exits or a minute passes.
    Task<Reply> exchange(QString id, QJsonObject frame);
    void settle(const QString& id, const Reply& reply) { m_awaited.take(id).resolve(reply); }

    /// Asks the user, then calls `answer`. Outside a turn, or once withdrawn, the answer is no.
    Task<> ask(QString key, ApprovalRequest request, std::function<void(bool allowed)> answer);
    /// Tells the user that a request that Cere does not know was refused.
    void noteRefusal(const QString& what);
    void finishTurn(const TurnEnd& end) { m_turnEnd.resolve(end); }

    /// Null between turns.
    TurnSink* sink() const { return m_sink; }
    const AgentSpec& spec() const { return m_spec; }
    const Settings& settings() const { return m_settings; }
    QString signedOutMessage() const;

private:
    Task<> beginTurn(Launch launch, TurnRequest request, std::stop_token stop);
    void handleExit(const QString& how);

    const AgentSpec& m_spec;
    const Settings& m_settings;
    AgentProcess m_process;
    QHash<QString, Promise<Reply>> m_awaited;
    TurnSink* m_sink = nullptr;
    Promise<TurnEnd> m_turnEnd;
    QString m_exitMessage;
    bool m_opened = false;
    bool m_ended = false;
};

} // namespace cere
