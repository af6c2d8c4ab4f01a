#pragma once

#include "broker/conversations/turns.h"

namespace cere {

class Folders;
class Scrubber;
namespace rpc {
class Server;
}

/// What clients may do to conversations, with the checks that go with each.
class ConversationMethods {
public:
    ConversationMethods(const TurnRecords& records, Turns& turns, Providers& providers,
                        const Folders& folders, Scrubber& scrubber)
        : m_records(records),
          m_turns(turns),
          m_providers(providers),
          m_folders(folders),
          m_scrubber(scrubber) {}

    /// `check` gets a conversation's id, and may refuse to have it deleted.
    void addRemovalCheck(std::function<Result<void>(const QString&)> check) {
        m_removalChecks.append(std::move(check));
    }

    /// While `isWaived` gives true, an agent needs no word of trust in its project.
    void waiveTrustIf(std::function<bool()> isWaived) { m_trustIsWaived = std::move(isWaived); }

    Task<Result<protocol::Conversation>> create(protocol::CreateParams params);
    Result<protocol::Conversation> configure(const protocol::ConfigureParams& params);
    Task<Result<protocol::MessagePage>> messages(protocol::MessagesParams params);
    void serve(rpc::Server& server);

private:
    Result<protocol::Conversation> get(const protocol::ConversationRef& ref) const;
    Task<Result<void>> remove(protocol::ConversationRef ref);
    /// The conversation's id as stored, if it exists and nothing speaks against deleting it.
    Result<QString> removable(const QString& id) const;

    TurnRecords m_records;
    Turns& m_turns;
    Providers& m_providers;
    const Folders& m_folders;
    Scrubber& m_scrubber;
    QList<std::function<Result<void>(const QString&)>> m_removalChecks;
    std::function<bool()> m_trustIsWaived = [] { return false; };
};

} // namespace cere
