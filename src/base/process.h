#pragma once

#include "base/async.h"

#include <QProcessEnvironment>

namespace cere {

struct Launch {
    QString program;
    QStringList arguments;
    QString directory; ///< Empty for the current one.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
};

struct ProcessOutput {
    int exitCode = 0;
    QString out;
    QString errors;
};

/// Runs a short program to its end. A non-zero exit code is not an error; a crash or a timeout is.
Task<Result<ProcessOutput>> runProcess(Launch launch, std::chrono::milliseconds limit);

/// Waits for a process, which need not be a child, to end. Gives false if `limit` passed first.
Task<bool> waitForExit(qint64 pid, std::chrono::milliseconds limit);

} // namespace cere
