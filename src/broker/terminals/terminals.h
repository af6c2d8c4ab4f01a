#pragma once

#include "base/async.h"
#include "broker/permissions/verdict.h"
#include "protocol/overview.h"
#include "protocol/terminals.h"

namespace cere {

class Approvals;
class Settings;
class Takeovers;
namespace rpc {
class Server;
}

/// The agents that run in the user's own terminals, as their hooks report them. They live only in memory.
class Terminals : public QObject {
    Q_OBJECT
public:
    Terminals(const Settings& settings, Approvals& approvals, Takeovers& takeovers);

    void serve(rpc::Server& server);

    QList<protocol::OverviewEntry> ended() const;
    Task<Result<void>> focus(protocol::TerminalChoice choice);
    /// Whether the user has it in front of them, which also marks it as read.
    Task<bool> checkWatched(QString id);

signals:
    void changed(const cere::protocol::OverviewEntry& entry);
    void left(const QString& id);

private:
    /// A permission request that the agent has not got past.
    struct Prompt {
        QString tool;
        QString approval; ///< Empty while only the terminal asks.
    };
    struct Terminal {
        protocol::TerminalOrigin origin;
        protocol::OverviewEntry entry;
        protocol::OverviewEntry published;
        QString session; ///< The agent's id for its conversation.
        QString window;  ///< Where the user last typed to it.
        QList<Prompt> prompts;
    };

    Result<protocol::LinkReply> link(const protocol::LinkParams& params);
    Result<protocol::HookReply> report(const protocol::HookParams& params, QObject& hook);
    Task<protocol::HookVerdict> verdictFor(QObject* hook);
    Task<Result<protocol::ConversationRef>> takeOver(protocol::TerminalChoice choice);

    Terminal* find(const QString& id);
    /// Finds the terminal, or begins to follow it. Null if its process is gone.
    Terminal* adopt(const protocol::TerminalOrigin& origin, const QString& project);
    void follow(Terminal& terminal, const QString& event, const QJsonObject& input);
    bool ask(Terminal& terminal, const QJsonObject& input, QObject& hook);
    Task<> awaitAnswer(QString id, QString approval, Promise<Verdict> verdict);
    /// With no `tool`, all of them.
    void dropPrompts(Terminal& terminal, const QString& tool = {});
    Task<> noteWindow(QString id, protocol::TerminalOrigin origin);
    void publish(Terminal& terminal);
    void remove(qint64 pid);

    const Settings& m_settings;
    Approvals& m_approvals;
    Takeovers& m_takeovers;
    std::map<qint64, Terminal> m_live; ///< By process id.
    QList<Terminal> m_ended;
    QHash<QObject*, Promise<Verdict>> m_verdicts; ///< By the connection of the hook that waits.
};

} // namespace cere
