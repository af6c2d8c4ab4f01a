#pragma once

#include "protocol/approvals.h"

/// What `cere terminal` and its hooks tell the broker.
namespace cere::protocol {

/// Comes with every report, so that a broker that has restarted finds the terminal again.
struct TerminalOrigin {
    json::Text<1, 20> provider;
    json::Int<2, 4'194'304> pid;
    json::Text<0, 4096> tmux; ///< The variables `TMUX` and `TMUX_PANE`.
    json::Text<0, 20> pane;
};
BOOST_DESCRIBE_STRUCT(TerminalOrigin, (), (provider, pid, tmux, pane))

struct LinkParams {
    TerminalOrigin origin;
    json::Text<0, 4096> project;
};
BOOST_DESCRIBE_STRUCT(LinkParams, (), (origin, project))

struct LinkReply {
    bool skipsPrompts = false;
};
BOOST_DESCRIBE_STRUCT(LinkReply, (), (skipsPrompts))

struct HookParams {
    TerminalOrigin origin;
    json::Text<1, 40> event;
    QString input; ///< What the agent gave its hook, or nothing if that was too long.
};
BOOST_DESCRIBE_STRUCT(HookParams, (), (origin, event, input))

struct HookReply {
    bool asks = false; ///< The user is being asked, and `terminal.verdict` waits for the answer.
};
BOOST_DESCRIBE_STRUCT(HookReply, (), (asks))

struct HookVerdict {
    Decision decision = Decision::Withdrawn;
};
BOOST_DESCRIBE_STRUCT(HookVerdict, (), (decision))

inline constexpr rpc::Method<LinkParams, LinkReply> linkTerminal{
    "terminal.link", "Puts an agent that runs in the user's terminal in the overview, until it exits."};
inline constexpr rpc::Method<HookParams, HookReply> reportHook{"terminal.report",
                                                               "Passes on one hook event of that agent."};
inline constexpr rpc::Method<TerminalOrigin, HookVerdict> awaitVerdict{
    "terminal.verdict", "Waits for the answer to the permission request that this connection reported."};

} // namespace cere::protocol
