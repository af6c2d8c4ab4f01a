#pragma once

namespace cere {
class Settings;
class Telemetry;
namespace desktop {
struct Desk;
}
namespace rpc {
class Server;
}
} // namespace cere

namespace cere::phone {

/// The controls that Desktop control grants. No window title, and no timer of a conversation's, is among
/// them.
void serveDesk(rpc::Server& server, desktop::Desk* desk, Telemetry* telemetry, const Settings* settings);

} // namespace cere::phone
