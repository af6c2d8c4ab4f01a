#pragma once

namespace cere {
class Approvals;
class Roster;
namespace rpc {
class Server;
}
} // namespace cere

namespace cere::phone {

/// The approvals of the conversations and linked terminals that each phone may read.
void serveApprovals(rpc::Server& server, Approvals* approvals, const Roster* roster);

} // namespace cere::phone
