#pragma once

#include "broker/conversations/turns.h"
#include "broker/providers/ownhistory.h"

namespace cere {

namespace rpc {
class Server;
}

/// Makes conversations that go on from an agent's own history: by importing one, or by forking one of Cere's.
class Takeovers {
public:
    Takeovers(const TurnRecords& records, const Turns& turns, const Providers& providers)
        : m_records(records), m_turns(turns), m_providers(providers) {}

    Task<Result<QList<protocol::PastConversation>>> list(protocol::HistoryParams params);
    Task<Result<protocol::Conversation>> takeOver(protocol::ImportParams params);
    Task<Result<protocol::Conversation>> fork(protocol::ConversationRef ref);

private:
    Result<Provider*> keeperOfHistory(const QString& name) const;
    /// Cere's conversations with `provider`, by the past conversation that each goes on with.
    QHash<QString, QString> takenOver(Provider& provider) const;
    Result<void> checkNotTaken(Provider& provider, const QString& id) const;
    Task<Result<QList<protocol::Message>>> wholeTranscript(QString conversation);
    /// Stores the conversation with all of its messages, or nothing.
    Task<Result<protocol::Conversation>> adopt(protocol::Conversation summary, QJsonObject memo,
                                               QList<protocol::Message> messages);

    TurnRecords m_records;
    const Turns& m_turns;
    const Providers& m_providers;
};

void serve(rpc::Server& server, Takeovers& takeovers);

} // namespace cere
