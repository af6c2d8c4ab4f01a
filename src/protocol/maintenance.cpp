#include "protocol/maintenance.h"

#include "base/json.h"
#include "base/paths.h"

#include <QJsonDocument>
#include <QProcess>

namespace cere::maintenance {
namespace {

Task<Result<QJsonValue>> whenResolved(Promise<Result<QJsonValue>> outcome) {
    co_return co_await outcome;
}

} // namespace

Task<Result<QJsonValue>> run(const QString& job, const QJsonObject& request, OnProgress onProgress) {
    const Promise<Result<QJsonValue>> outcome;
    const auto last = std::make_shared<QJsonObject>();
    auto* process = new QProcess;
    const auto end = [process, outcome, last] {
        process->deleteLater();
        const auto broken = u"%1 ended before it had finished. Try again, or reinstall Cere."_s;
        if (last->contains("result"_L1))
            outcome.resolve(last->value("result"_L1));
        else
            outcome.resolve(
                fail(ErrorCode::Storage, last->value("error"_L1).toString(broken.arg(process->program()))));
    };
    QObject::connect(process, &QProcess::readyRead, [process, last, onProgress = std::move(onProgress)] {
        while (process->canReadLine()) {
            *last = QJsonDocument::fromJson(process->readLine()).object();
            if (onProgress && last->contains("step"_L1))
                onProgress(last->value("step"_L1).toString(), last->value("percent"_L1).toInt());
        }
    });
    QObject::connect(process, &QProcess::finished, end);
    QObject::connect(process, &QProcess::errorOccurred, [end](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            end();
    });
    process->start(paths::siblingProgram(u"cere-maintenance"_s), {job});
    process->write(json::serialise(request));
    process->closeWriteChannel();
    return whenResolved(outcome);
}

} // namespace cere::maintenance
