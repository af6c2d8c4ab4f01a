#pragma once

#include "broker/providers/agents/agentprocess.h"
#include "broker/providers/agents/agentspec.h"
#include "broker/providers/agents/agentturn.h"
#include "broker/providers/agents/elicitation.h"
#include "protocol/steering.h"

namespace cere {

/// One running agent, serving one conversation or one check. A subclass speaks its wire protocol.
class AgentSession : public QObject {
    Q_OBJECT
public:
    using Reply = Result<QJsonObject>;

    AgentSession(const AgentSpec& spec, const Settings& settings);

    /// Launches the agent outside any project, and reads its sign-in state and models.
    virtual Task<protocol::ProviderStatus> inspect(Launch launch) = 0;
    /// Runs a turn. The first one launches the agent and resumes the conversation.
    Task<TurnEnd> runTurn(Launch launch, AgentTurn turn, TurnSink* sink, std::stop_token stop);
    /// Ends the agent and everything that it started. Gives whether that is confirmed.
    Task<bool> end();

    /// Adds a message to the running turn.
    virtual Task<Result<void>> steer(QString text, bool literal);
    /// The agent's own commands and skills.
    virtual Task<QList<protocol::Completion>> commands();
    static Error cannotSteer();

    /// Whether it can take another turn.
    bool isUsable() const { return m_opened && !m_ended; }
    /// Everything that is fixed at launch. When this changes, the conversation needs a new session.
    virtual QStringList launchOptions(const AgentTurn& turn) const;

signals:
    void exited();
    void quotaReported(const cere::protocol::Quota& quota);

protected:
    enum class Opened { Afresh, WithHistory };

    /// Starts the process and makes it ready for the conversation.
    virtual Task<Result<Opened>> open(Launch launch, AgentTurn turn) = 0;
    /// Hands over the message. The subclass calls `finishTurn()` when the agent is done.
    virtual Task<Result<void>> prompt(AgentTurn turn) = 0;
    virtual void interrupt() = 0;
    virtual void handle(const QJsonObject& frame) = 0;

    Result<void> startProcess(const Launch& launch) { return m_process.start(launch); }
    void send(const QJsonObject& frame) { m_process.send(frame); }

    /// Sends `frame`, and waits until `settle()` is called with `id`, the agent exits or, unless it is
    /// `endless`, a minute passes.
    Task<Reply> exchange(QString id, QJsonObject frame, bool endless = false);
    /// Waits for `delay`. Fails as soon as the agent exits.
    Promise<Reply> pause(std::chrono::milliseconds delay);
    void settle(const QString& id, const Reply& reply) { m_awaited.take(id).resolve(reply); }

    /// Asks the user, then calls `answer`. Outside a turn, or once withdrawn, the answer is no.
    Task<> ask(QString key, ApprovalRequest request, std::function<void(const Verdict&)> answer);
    /// Puts an MCP server's form or link to the user, then calls `answer` with the result that MCP defines.
    void elicit(const QString& key, const Elicitation& elicitation,
                const std::function<void(const QJsonObject&)>& answer);
    /// What goes before the user's own words. Empty if nothing does.
    static QString prefaceOf(const AgentTurn& turn);
    /// The same for an agent that takes no instructions of its own: hers go with the first message, and again
    /// when they have changed.
    QString prefaceWithPersona(const AgentTurn& turn);
    void noteLostHistory();
    /// Tells the user that a request that Cere does not know was refused.
    void noteRefusal(const QString& what);
    void finishTurn(const TurnEnd& end) { m_turnEnd.resolve(end); }

    /// Null between turns.
    TurnSink* sink() const { return m_sink; }
    const AgentSpec& spec() const { return m_spec; }
    const Settings& settings() const { return m_settings; }
    QString signedOutMessage() const;
    /// The status for a check that ended in `error`.
    static protocol::ProviderStatus statusFor(const Error& error);

private:
    Task<> beginTurn(Launch launch, AgentTurn turn, std::stop_token stop);
    /// Leaves the recap only in a turn that needs it and can carry it. A command cannot, so the next turn
    /// does.
    void settleRecap(AgentTurn& turn, Opened history);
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
