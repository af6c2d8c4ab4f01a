#pragma once

#include "broker/tools/host/toolrunner.h"
#include "protocol/mcp.h"

namespace cere {

namespace rpc {
class Peer;
class Server;
} // namespace rpc
class Conversations;
class Turns;

/// Serves `cere mcp`, and issues the tokens that tell whose it is.
class McpMethods : public QObject {
public:
    McpMethods(ToolRunner& runner, const Conversations& conversations, const Turns& turns);

    void serve(rpc::Server& server);

    /// Lets the conversation's agent call tools until `close()`. Gives nothing if it has none.
    std::optional<McpServer> open(const protocol::Conversation& conversation);
    void close(const QString& conversation);

    static Actor agentOf(const protocol::Conversation& conversation);

private:
    struct Session {
        QString token;
        QList<const ToolRegistry::Tool*> tools;
        pid_t keeper = 0; ///< Above the first process that showed the token. No other agent can use it.
        bool inTurn = false;
    };

    Result<Actor> identify(const protocol::McpIdentity& identity, const rpc::Peer& peer);
    Result<QList<protocol::McpTool>> list(const protocol::McpIdentity& identity, const rpc::Peer& peer);
    Task<Result<protocol::McpResult>> call(protocol::McpCallParams params, rpc::Peer* peer);
    void cancel(const protocol::McpCallRef& ref, const rpc::Peer& peer);

    ToolRunner& m_runner;
    const Conversations& m_conversations;
    const Turns& m_turns;
    QHash<QString, Session> m_sessions;
    std::multimap<std::pair<const rpc::Peer*, QString>, std::stop_source> m_calls;
};

} // namespace cere
