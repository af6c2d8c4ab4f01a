#pragma once

#include "base/process.h"
#include "protocol/desk.h"

/// The outside programs that the desktop controls use.
namespace cere::desktop {

/// The program's path, or an error that names it and what it is for.
Result<QString> locate(QLatin1StringView program);
QList<protocol::MissingProgram> missingPrograms();

/// Runs a short program and gives its output. A non-zero exit is an error, in the program's own words.
Task<Result<QString>> outputOf(Result<QString> program, QStringList arguments);

struct Ending {
    int exitCode = 0;
    QString output; ///< Both streams. Of a long one, the start and the end.
};

enum class Output {
    Keep,
    Discard, ///< For a program whose children live on, and would die of a pipe that nobody reads.
};

/// Runs a program until it ends. After a stop or a timeout it is ended first, and the error holds its output.
Task<Result<Ending>> runUntilEnd(Launch launch, Output output, std::chrono::milliseconds limit,
                                 std::stop_token stop = {});

} // namespace cere::desktop
