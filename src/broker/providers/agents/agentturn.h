#pragma once

#include "broker/providers/provider.h"

namespace cere {

/// In a conversation's memo.
inline constexpr auto recapOwedKey = "recapOwed"_L1;

/// Everything that an agent is given for one turn.
struct AgentTurn {
    TurnRequest request; ///< Its text includes the text attachments.
    QList<Image> images;
    QString instructions;
    QString context;
    /// The end of Cere's transcript, for an agent that has to start without its own history.
    QString recap;

    /// Whether the message is one of the agent's own `/commands`, which work only with nothing before them.
    bool isCommand() const;
    /// Whether the agent started without its history, and has had only commands since.
    bool isRecapOwed() const { return request.memo[recapOwedKey].toBool(); }
};

/// Reads the attachments and asks the context sources. The recap is made only `forNewProcess`, or when owed.
Task<Result<AgentTurn>> prepareAgentTurn(AgentTurn turn, TurnSink* sink, bool forNewProcess);

} // namespace cere
