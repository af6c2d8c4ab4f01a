#pragma once

#include "base/async.h"

class QLocalSocket;

namespace cere::rpc {

/// A program that listens on a private socket, once for each runtime folder.
struct Service {
    const char* name;
    const char* program;

    QString socketPath() const;
    QString logPath() const;

    /// Makes this process the one that serves. Gives false if another already does.
    /// If one is just starting or stopping, this waits to see which.
    Result<bool> claim() const;

    /// Launches the program in the background and waits until it listens.
    Task<Result<void>> start() const;
};

inline constexpr Service brokerService{.name = "broker", .program = "cere-broker"};
inline constexpr Service interfaceService{.name = "interface", .program = "cere-ui"};

/// The process at the other end, if it belongs to this user. The id is 0 if it is in another namespace.
std::optional<pid_t> ownPeer(const QLocalSocket& socket);

} // namespace cere::rpc
