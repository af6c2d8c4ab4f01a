#pragma once

#include "base/result.h"

#include <functional>

class QObject;

namespace cere {

/// The start of a long-running program. With `--detach` it goes to the background, and the process that was
/// launched stays only until the program is ready, or has failed and said why on standard error.
class Daemon {
public:
    /// Call this first in `main()`: it may fork, which is safe only before there are threads.
    Daemon(int argc, char** argv);

    /// Sends the log to `logFile` if detached, and lets the launcher go.
    void reportReady(const QString& logFile);
    /// Gives the exit code.
    int reportFailure(const Error& error) const;

private:
    int m_launcher = -1;
};

/// Takes a lock that lasts as long as this process. Gives false if another process holds it.
Result<bool> lockForLife(const QString& path);

/// Runs `handler` from the event loop on SIGTERM, SIGINT or SIGHUP.
void onTerminationSignal(QObject* context, std::function<void()> handler);

} // namespace cere
