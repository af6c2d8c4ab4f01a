#pragma once

#include "base/descriptor.h"

#include <cerrno>
#include <string_view>

#include <sys/socket.h>
#include <sys/un.h>

/// What both ends of the telemetry socket need. Nothing here blocks, and a failure leaves `errno` set.
namespace cere::unixsocket {

inline constexpr auto telemetryName = "/telemetry.sock";

inline Descriptor make() {
    return Descriptor{::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
}

inline bool callWithAddress(decltype(&::connect) call, const Descriptor& socket, std::string_view path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    if (path.size() >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return false;
    }
    path.copy(static_cast<char*>(address.sun_path), path.size());
    return socket.get() >= 0 &&
           call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

inline bool connect(const Descriptor& socket, std::string_view path) {
    return callWithAddress(::connect, socket, path);
}

inline bool bind(const Descriptor& socket, std::string_view path) {
    return callWithAddress(::bind, socket, path);
}

inline bool isSameUser(const Descriptor& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return ::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::getuid();
}

} // namespace cere::unixsocket
