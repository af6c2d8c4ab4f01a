#include "broker/checkouts/git.h"

#include "base/text.h"

#include <QProcess>

namespace cere::git {

Result<QByteArray> run(const QString& folder, const QStringList& arguments, const Options& options) {
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const auto* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"})
        environment.remove(QLatin1StringView{name});
    environment.insert(u"LC_ALL"_s, u"C"_s);
    if (!options.indexFile.isEmpty())
        environment.insert(u"GIT_INDEX_FILE"_s, options.indexFile);
    const auto quiet = u"--no-optional-locks --literal-pathspecs -c core.fsmonitor=false "
                       "-c core.splitIndex=false -c core.hooksPath=/dev/null -C"_s.split(u' ');

    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(u"git"_s, quiet + QStringList{folder} + arguments);
    if (!process.waitForStarted())
        return fail(ErrorCode::Unavailable, u"Git is not installed."_s);
    process.write(options.input);
    process.closeWriteChannel();
    if (!process.waitForFinished(static_cast<int>(options.limit.count()))) {
        process.kill();
        process.waitForFinished();
        return fail(ErrorCode::Timeout, u"Git did not finish within %1 s."_s.arg(options.limit / 1s));
    }
    if (process.exitStatus() == QProcess::NormalExit && process.exitCode() <= options.highestGoodCode)
        return process.readAllStandardOutput();
    const auto said = QString::fromUtf8(process.readAllStandardError()).simplified();
    if (said.contains("not a git repository"_L1))
        return fail(ErrorCode::NotFound, u"%1 is not in a Git repository."_s.arg(folder));
    return fail(ErrorCode::Unavailable, u"Git failed: "_s + text::elided(said, 300));
}

QByteArrayList records(const QByteArray& output) {
    return output.isEmpty() ? QByteArrayList{} : output.chopped(1).split('\0');
}

Result<Position> locate(const QString& folder) {
    const auto output =
        run(folder, u"rev-parse --show-toplevel --verify --quiet HEAD"_s.split(u' '), {.highestGoodCode = 1});
    if (!output)
        return fail(output.error());
    const auto lines = QString::fromUtf8(*output);
    return Position{.root = lines.section(u'\n', 0, 0), .head = lines.section(u'\n', 1, 1)};
}

} // namespace cere::git
