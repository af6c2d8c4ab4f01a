#include "broker/voice/setup/job.h"

#include "base/text.h"
#include "broker/providers/agents/discovery.h"

#include <QStandardPaths>

namespace cere::voice {
namespace {

constexpr qsizetype jobOutputLimit = qsizetype{32} * 1024 * 1024;
constexpr qsizetype jobErrorsKept = 2000;

QString lastWordsIn(const QByteArray& output) {
    const auto lines = QString::fromUtf8(output.right(jobErrorsKept)).split(u'\n', Qt::SkipEmptyParts);
    const auto last = lines.mid(std::max(qsizetype{0}, lines.size() - 3)).join(u' ');
    return text::elided(text::withoutControls(last).simplified(), 400);
}

} // namespace

Task<Result<JobOutput>> runJob(Job job, std::stop_token stop) {
    const QScopedPointer<QProcess, QScopedPointerDeleteLater> owner{new QProcess};
    auto* process = owner.get();
    const auto keeper = kept(job.launch);
    process->setWorkingDirectory(keeper.directory);
    process->setProcessEnvironment(keeper.environment);
    process->setProcessChannelMode(job.onLine ? QProcess::MergedChannels : QProcess::SeparateChannels);
    process->start(keeper.program, keeper.arguments);
    if (!process->waitForStarted())
        co_return fail(ErrorCode::NotFound,
                       u"Could not start %1: %2."_s.arg(job.name, process->errorString()));
    process->write(job.input);
    process->closeWriteChannel();

    std::optional<Error> cutShort;
    QByteArray errors;
    const Promise<bool> finished;
    const auto cut = [&](ErrorCode code, const QString& why) {
        cutShort = cutShort.value_or(Error{.code = code, .message = why.arg(job.name)});
        process->terminate();
    };
    const QObject scope; // The connections refer to this frame.
    QObject::connect(process, &QProcess::finished, &scope, [finished] { finished.resolve(true); });
    QObject::connect(process, &QProcess::readyReadStandardError, &scope,
                     [&] { errors = (errors + process->readAllStandardError()).right(jobErrorsKept); });
    QObject::connect(process, &QProcess::readyReadStandardOutput, &scope, [&] {
        while (job.onLine && process->canReadLine()) {
            const auto line = process->readLine();
            errors = (errors + line).right(jobErrorsKept);
            job.onLine(text::withoutControls(QString::fromUtf8(line)).simplified());
        }
        if (process->bytesAvailable() > jobOutputLimit) {
            process->closeReadChannel(QProcess::StandardOutput);
            cut(ErrorCode::Unavailable, u"%1 printed far too much, and was ended."_s);
        }
    });
    QTimer::singleShot(job.limit, &scope, [&] {
        cut(ErrorCode::Timeout,
            u"%1 did not finish within "_s + u"%1 s, and was ended."_s.arg(job.limit / 1s));
    });
    const std::stop_callback onStop{stop, [&] { cut(ErrorCode::Cancelled, u"%1 was stopped."_s); }};
    co_await finished;

    if (cutShort)
        co_return fail(*cutShort);
    const auto output = process->readAllStandardOutput();
    if (process->exitStatus() == QProcess::NormalExit && process->exitCode() == 0)
        co_return JobOutput{output};
    const auto said = lastWordsIn(errors.isEmpty() ? output : errors);
    co_return fail(ErrorCode::Unavailable,
                   said.isEmpty() ? u"%1 failed with status %2."_s.arg(job.name).arg(process->exitCode())
                                  : u"%1 failed: %2"_s.arg(job.name, said));
}

Result<QString> findProgram(const QString& name, const QString& remedy) {
    if (const auto path = QStandardPaths::findExecutable(name); !path.isEmpty())
        return path;
    return fail(ErrorCode::NotFound, u"%1 is not installed. %2"_s.arg(name, remedy));
}

} // namespace cere::voice
