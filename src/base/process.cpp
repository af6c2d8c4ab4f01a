#include "base/process.h"

#include <QProcess>
#include <QScopeGuard>
#include <QSocketNotifier>

#include <sys/syscall.h>
#include <unistd.h>

namespace cere {

Task<Result<ProcessOutput>> runProcess(Launch launch, std::chrono::milliseconds limit) {
    const QScopedPointer<QProcess, QScopedPointerDeleteLater> process{new QProcess};
    process->setWorkingDirectory(launch.directory);
    process->setProcessEnvironment(launch.environment);
    process->setStandardInputFile(QProcess::nullDevice());
    process->start(launch.program, launch.arguments);
    if (!process->waitForStarted()) {
        co_return fail(ErrorCode::NotFound,
                       u"Could not start %1: %2."_s.arg(launch.program, process->errorString()));
    }

    const Promise<bool> finished;
    finished.resolveAfter(limit, false);
    QObject::connect(process.get(), &QProcess::finished, process.get(),
                     [finished] { finished.resolve(true); });
    if (!co_await finished) {
        process->terminate();
        process->waitForFinished(100);
        co_return fail(ErrorCode::Timeout,
                       u"%1 did not finish within %2 s."_s.arg(launch.program, QString::number(limit / 1s)));
    }
    if (process->exitStatus() == QProcess::CrashExit)
        co_return fail(ErrorCode::Unavailable, u"%1 crashed."_s.arg(launch.program));
    co_return ProcessOutput{.exitCode = process->exitCode(),
                            .out = QString::fromUtf8(process->readAllStandardOutput()),
                            .errors = QString::fromUtf8(process->readAllStandardError())};
}

Task<bool> waitForExit(qint64 pid, std::chrono::milliseconds limit) {
    const auto descriptor = static_cast<int>(::syscall(SYS_pidfd_open, pid, 0));
    if (descriptor < 0)
        co_return errno == ESRCH;
    const QScopedPointer<QSocketNotifier, QScopedPointerDeleteLater> notifier{
        new QSocketNotifier{descriptor, QSocketNotifier::Read}};
    const auto close = qScopeGuard([&] {
        notifier->setEnabled(false);
        ::close(descriptor);
    });

    const Promise<bool> ended;
    ended.resolveAfter(limit, false);
    QObject::connect(notifier.get(), &QSocketNotifier::activated, notifier.get(),
                     [ended] { ended.resolve(true); });
    co_return co_await ended;
}

} // namespace cere
