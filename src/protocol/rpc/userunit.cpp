#include "protocol/rpc/userunit.h"

#include "base/paths.h"
#include "base/process.h"
#include "base/savefile.h"

namespace cere::rpc {
namespace {

QByteArray environmentText() {
    static const QRegularExpression passable{
        uR"(^(?!(INVOCATION_ID|JOURNAL_STREAM|MANAGERPID|NOTIFY_SOCKET|SYSTEMD_EXEC_PID)$)[A-Za-z_]\w*$)"_s};
    static const QRegularExpression special{uR"((["\\$`]))"_s};
    const auto environment = QProcessEnvironment::systemEnvironment();
    QString text;
    for (const auto& name : environment.keys().filter(passable))
        text += u"%1=\"%2\"\n"_s.arg(name, environment.value(name).replace(special, uR"(\\1)"_s));
    return text.toUtf8();
}

} // namespace

Task<bool> startUserUnit(QString unit, QString environmentFile, std::chrono::milliseconds limit) {
    const bool isUsualProfile =
        qEnvironmentVariableIsEmpty("CERE_STATE_DIR") && qEnvironmentVariableIsEmpty("CERE_RUNTIME_DIR");
    if (!isUsualProfile || !QFile::exists(paths::siblingProgram("../../../share/systemd/user/"_L1 + unit)) ||
        !QFile::exists(qEnvironmentVariable("XDG_RUNTIME_DIR") + "/systemd/private"_L1) ||
        !paths::makePrivateDirectory(paths::runtimeDirectory()))
        co_return false;
    if (!saveFile(environmentFile, environmentText(), Readers::OwnerAlone))
        co_return false;
    const Launch launch{.program = u"systemctl"_s, .arguments = {u"--user"_s, u"start"_s, unit}};
    const auto output = co_await runProcess(launch, limit);
    QFile::remove(environmentFile);
    co_return output && output->exitCode == 0;
}

} // namespace cere::rpc
