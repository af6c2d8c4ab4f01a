#pragma once

#include "broker/desktop/captures.h"
#include "broker/desktop/deskwatch.h"
#include "broker/desktop/scripts.h"
#include "broker/desktop/timers.h"

namespace cere::rpc {
class Server;
}

namespace cere::desktop {

/// The desktop controls that have state.
struct Desk {
    Desk(sql::Database& database, const Settings& settings) : timers(database), scripts(database, settings) {}

    Windows windows;
    Captures captures{windows};
    DeskWatch watch{windows};
    Timers timers;
    Scripts scripts;
};

Task<Result<void>> launchNamed(protocol::ApplicationRef ref);
Task<Result<void>> pressOnTarget(protocol::MediaParams params);

/// For the user, who needs no permission.
void serve(rpc::Server& server, Desk& desk);

} // namespace cere::desktop
