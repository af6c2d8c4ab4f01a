// cere-maintenance JOB: health, backups and kept profiles. See protocol/maintenance.h for how it is called.

#include "base/paths.h"
#include "base/process.h"
#include "broker/maintenance/backup/backup.h"
#include "broker/maintenance/backup/kept.h"
#include "broker/maintenance/backup/restore.h"
#include "broker/maintenance/blocking.h"
#include "broker/maintenance/health.h"
#include "broker/storage/schema.h"
#include "protocol/broker.h"
#include "protocol/interface.h"
#include "protocol/rpc/client.h"

#include <csignal>

#include <sys/stat.h>

namespace cere::maintenance {
namespace {

/// Not before a broker has been started, which would pass it on to every agent.
void keepFilesPrivate() {
    ::umask(S_IRWXG | S_IRWXO);
}

void printLine(const QJsonObject& line) {
    std::puts(json::serialise(line).constData());
    std::fflush(stdout);
}

void printProgress(const QString& step, int percent) {
    static std::pair<QString, int> last;
    if (std::exchange(last, {step, percent}) != std::pair{step, percent})
        printLine({{"step", step}, {"percent", percent}});
}

/// Stands in the broker's place, so that one which starts meanwhile waits.
Result<void> replaceBroker(const QDir& state) {
    if (rpc::Client broker{rpc::brokerService}; broker.connectIfRunning()) {
        const auto pid = broker.servicePid();
        const auto stopped =
            blockOn(broker.callByName(QLatin1StringView{protocol::quitBroker.name}, QJsonObject{}));
        if (!stopped && stopped.error().code != ErrorCode::Disconnected)
            return fail(stopped.error());
        blockOn(waitForExit(pid, 11s));
    }
    const auto claimed = rpc::brokerService.claim();
    if (!claimed)
        return fail(claimed.error());
    if (!*claimed)
        return fail(ErrorCode::Conflict,
                    u"Cere was started again meanwhile. Nothing was changed; try again."_s);
    return claimState(state.path());
}

Result<QJsonValue> restore(const QDir& state, const QJsonObject& request) {
    bool stopped = false;
    const auto takeOver = [&] {
        stopped = true;
        return replaceBroker(state);
    };
    const auto outcome = restoreBackup(state, request["file"_L1].toString(), request["review"_L1].toString(),
                                       takeOver, printProgress);
    // This has an open interface start the broker again, which then waits for this process to end.
    if (rpc::Client interface{rpc::interfaceService}; stopped && interface.connectIfRunning())
        std::ignore =
            blockOn(interface.callByName(QLatin1StringView{protocol::showPet.name}, QJsonObject{}, 2s));
    return outcome;
}

Result<QJsonValue> create(const QDir& state, const QJsonObject& request) {
    const auto name = request["kept"_L1].toString();
    // A broker that starts makes the profile if there is none, and finishes what a kill has left undone.
    rpc::Client broker{rpc::brokerService};
    if (const auto started = name.isEmpty() ? blockOn(broker.connectOrStart()) : Result<void>{}; !started)
        return fail(started.error());
    keepFilesPrivate();
    const auto profile = name.isEmpty() ? Result<QDir>{state} : findKept(state, name);
    if (!profile)
        return fail(profile.error());
    return createBackup(state, *profile, request["file"_L1].toString(),
                        request["conversations"_L1].toBool(true), printProgress);
}

Result<QJsonValue> runJob(const QString& job, const QJsonObject& request) {
    const QDir state{paths::stateDirectory()};
    if (job == "health"_L1)
        return checkHealth();
    if (job == "create"_L1)
        return create(state, request);
    keepFilesPrivate();
    if (job == "preview"_L1)
        return previewRestore(state, request["file"_L1].toString());
    if (job == "restore"_L1)
        return restore(state, request);
    if (job == "kept"_L1)
        return listKept(state);
    Result<void> done =
        fail(ErrorCode::UnknownMethod, u"This program is run by `cere backup` and `cere doctor`."_s);
    if (job == "remove"_L1)
        done = removeKept(state, request["kept"_L1].toString());
    if (job == "clean"_L1)
        done = cleanKept(state, request["passages"_L1].toVariant().toStringList());
    return done ? Result<QJsonValue>{QJsonObject{}} : fail(done.error());
}

} // namespace
} // namespace cere::maintenance

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then an error like a full disk.
    std::signal(SIGPIPE, SIG_IGN); // The job goes on if its caller leaves.
    const QCoreApplication application{argc, argv};
    QFile input;
    const auto request = argc > 1 && input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray{};
    const auto outcome = cere::maintenance::runJob(QCoreApplication::arguments().value(1),
                                                   QJsonDocument::fromJson(request).object());
    cere::maintenance::printLine(outcome ? QJsonObject{{"result", *outcome}}
                                         : QJsonObject{{"error", outcome.error().message}});
    return outcome ? 0 : 1;
}
