#include "protocol/rpc/service.h"

#include "base/daemon.h"
#include "base/paths.h"
#include "base/process.h"
#include "protocol/rpc/userunit.h"

#include <QDeadlineTimer>
#include <QLocalSocket>
#include <QThread>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace cere::rpc {
namespace {

/// A stopping service takes at most ten seconds.
constexpr auto handoverLimit = 12s;

bool isListening(const QString& path) {
    QLocalSocket socket;
    socket.connectToServer(path);
    return socket.state() == QLocalSocket::ConnectedState;
}

} // namespace

QString Service::socketPath() const {
    return u"%1/%2.sock"_s.arg(paths::runtimeDirectory(), QLatin1StringView{name});
}

QString Service::logPath() const {
    return u"%1/%2.log"_s.arg(paths::runtimeDirectory(), QLatin1StringView{name});
}

Result<bool> Service::claim() const {
    if (std::cmp_greater_equal(QFile::encodeName(socketPath()).size(), sizeof(sockaddr_un::sun_path))) {
        return fail(ErrorCode::Unavailable, u"The path %1 is too long for a socket. Choose a shorter "
                                            "CERE_RUNTIME_DIR."_s.arg(socketPath()));
    }
    if (const auto made = paths::makePrivateDirectory(paths::runtimeDirectory()); !made)
        return fail(made.error());

    const auto lockPath = u"%1/%2.lock"_s.arg(paths::runtimeDirectory(), QLatin1StringView{name});
    for (const QDeadlineTimer deadline{handoverLimit}; !deadline.hasExpired(); QThread::msleep(5)) {
        if (auto locked = lockForLife(lockPath); !locked || *locked)
            return locked;
        if (isListening(socketPath()))
            return false;
    }
    return fail(ErrorCode::Timeout, u"Another %1 holds %2 but does not answer. End it, then try again."_s.arg(
                                        QLatin1StringView{program}, lockPath));
}

Task<Result<void>> Service::start() const {
    // If that fails, starting it directly gives the reason.
    const auto environmentFile = u"%1/%2.env"_s.arg(paths::runtimeDirectory(), QLatin1StringView{name});
    if (co_await startUserUnit(QLatin1StringView{program} + ".service"_L1, environmentFile,
                               handoverLimit + 8s) &&
        isListening(socketPath()))
        co_return {};
    const Launch launch{.program = paths::siblingProgram(QLatin1StringView{program}),
                        .arguments = {u"--detach"_s}};
    const auto output = co_await runProcess(launch, handoverLimit + 8s);
    if (!output)
        co_return fail(output.error());
    if (output->exitCode != 0)
        co_return fail(ErrorCode::Unavailable, output->errors.trimmed());
    co_return {};
}

std::optional<pid_t> ownPeer(const QLocalSocket& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    const auto descriptor = static_cast<int>(socket.socketDescriptor());
    if (::getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != ::getuid())
        return std::nullopt;
    return peer.pid;
}

} // namespace cere::rpc
