#pragma once

#include "broker/conversations/turn.h"
#include "broker/steering/filefinder.h"
#include "protocol/steering.h"

namespace cere {

class AgentProvider;
class Providers;
namespace rpc {
class Server;
}

/// Serves what agents offer beside their turns: steering, completion and their plans' limits.
class Steering {
public:
    Steering(const TurnRecords& records, const Providers& providers)
        : m_records(records), m_providers(providers) {}

    void serve(rpc::Server& server);

private:
    Task<Result<protocol::ConversationRef>> steer(protocol::SteerParams params);
    Task<Result<QList<protocol::Completion>>> complete(protocol::CompleteParams params);
    QList<protocol::Quota> quotas() const;
    /// Null unless `provider` is an agent.
    AgentProvider* agentNamed(const QString& provider) const;

    TurnRecords m_records;
    const Providers& m_providers;
    FileFinder m_files;
};

} // namespace cere
