#pragma once

#include "protocol/rpc/declarations.h"

/// What `cere mcp` asks of the broker, on an agent's behalf.
namespace cere::protocol {

/// Holds a conversation's token in the environment of `cere mcp`.
inline constexpr const char* mcpTokenVariable = "CERE_MCP_TOKEN";

/// With no token, the caller is a guest: an agent that was started outside Cere.
struct McpIdentity {
    std::optional<QString> token;
    std::optional<QString> project;
    std::optional<json::Text<0, 200>> name; ///< What a guest calls itself.
};
BOOST_DESCRIBE_STRUCT(McpIdentity, (), (token, project, name))

struct McpTool {
    QString name;
    QString description;
    QJsonValue inputSchema;
    bool readsOnly = false;
};
BOOST_DESCRIBE_STRUCT(McpTool, (), (name, description, inputSchema, readsOnly))

struct McpCallParams {
    McpIdentity identity;
    json::Text<1, 200> call; ///< Tells it from the connection's other calls.
    QString tool;
    QJsonValue arguments;
};
BOOST_DESCRIBE_STRUCT(McpCallParams, (), (identity, call, tool, arguments))

struct McpResult {
    QString text;
    QString png; ///< In Base64.
};
BOOST_DESCRIBE_STRUCT(McpResult, (), (text, png))

struct McpCallRef {
    QString call;
};
BOOST_DESCRIBE_STRUCT(McpCallRef, (), (call))

inline constexpr rpc::Callers mcpCallers = rpc::Callers{rpc::Caller::User} | rpc::Caller::Agent;

inline constexpr rpc::Method<McpIdentity, QList<McpTool>> listMcpTools{
    "mcp.tools", "Gives the tools that an agent is offered.", mcpCallers};
inline constexpr rpc::Method<McpCallParams, McpResult> callMcpTool{
    "mcp.call", "Runs a tool for an agent. It may wait for the user.", mcpCallers};
inline constexpr rpc::Method<McpCallRef> cancelMcpCall{"mcp.cancel", "Stops one of this connection's calls.",
                                                       mcpCallers};

} // namespace cere::protocol
