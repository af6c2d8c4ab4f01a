#pragma once

#include "broker/conversations/turn.h"

namespace cere {
class ConversationMethods;
class Outbox;
class Providers;
class Roster;
class Search;
class Turns;
namespace rpc {
class Server;
}
} // namespace cere

namespace cere::phone {

struct Chats {
    TurnRecords records;
    ConversationMethods& methods;
    Turns& turns;
    Outbox& outbox;
    Search& search;
    Providers& providers;
    Roster& roster;
};

/// Conversations, narrowed to what each phone is granted. `chats` must outlast `server`.
void serveChats(rpc::Server& server, const Chats* chats);

} // namespace cere::phone
