#pragma once

#include "base/process.h"

namespace cere::voice {

struct Job {
    QString name; ///< For messages.
    Launch launch;
    QByteArray input;
    std::chrono::seconds limit;
    /// Takes each line of both outputs, which are then not kept.
    std::function<void(const QString&)> onLine;
};

struct JobOutput {
    QByteArray bytes;
};

/// Runs a program under a keeper, and gives its standard output if it succeeds. After a stop or a timeout
/// too, nothing that it started is left when this returns.
Task<Result<JobOutput>> runJob(Job job, std::stop_token stop = {});

/// The whole path of a program on PATH. `remedy` is a sentence for when there is none.
Result<QString> findProgram(const QString& name, const QString& remedy);

} // namespace cere::voice
