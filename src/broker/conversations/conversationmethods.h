#pragma once

#include "broker/conversations/turns.h"

namespace cere {

namespace rpc {
class Server;
}

/// What clients may do to conversations, with the checks that go with each.
class ConversationMethods {
public:
    ConversationMethods(const TurnRecords& records, Turns& turns, Providers& providers)
        : m_records(records), m_turns(turns), m_providers(providers) {}

    void serve(rpc::Server& server);

private:
    Task<Result<protocol::Conversation>> create(protocol::CreateParams params);
    Result<protocol::Conversation> get(const protocol::ConversationRef& ref) const;
    Result<protocol::Conversation> configure(const protocol::ConfigureParams& params);
    Task<Result<protocol::MessagePage>> messages(protocol::MessagesParams params);
    Task<Result<void>> remove(protocol::ConversationRef ref);
    /// The conversation's id as stored, if it exists and has no turn.
    Result<QString> idleConversation(const QString& id) const;

    TurnRecords m_records;
    Turns& m_turns;
    Providers& m_providers;
};

} // namespace cere
