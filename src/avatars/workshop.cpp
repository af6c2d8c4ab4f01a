#include "avatars/workshop.h"

#include "base/json.h"
#include "base/paths.h"
#include "base/process.h"

namespace cere::avatars {
namespace {

Task<Result<QJsonValue>> answerTo(QStringList arguments) {
    const Launch launch{.program = paths::siblingProgram(u"cere-avatar"_s), .arguments = arguments};
    const auto output = co_await runProcess(launch, 30s);
    if (!output)
        co_return fail(output.error());
    const auto answer = json::parse(output->out.toUtf8()).value_or(QJsonValue{});
    if (output->exitCode != 0)
        co_return fail(ErrorCode::InvalidParams, answer["error"_L1].toString(output->errors.trimmed()));
    co_return answer;
}

Task<Result<Report>> runJob(QStringList arguments) {
    const auto answer = co_await answerTo(arguments);
    if (!answer)
        co_return fail(answer.error());
    co_return Report{.id = (*answer)["id"_L1].toString(),
                     .name = (*answer)["name"_L1].toString(),
                     .flaws = (*answer)["flaws"_L1].toVariant().toStringList()};
}

} // namespace

Task<Result<Look>> lookOf(QString id) {
    const QStringList job{u"look"_s, id};
    const auto answer = co_await answerTo(job);
    if (!answer)
        co_return fail(answer.error());
    co_return Look{.colors = (*answer)["colors"_L1].toObject().toVariantMap(),
                   .portrait = QByteArray::fromBase64((*answer)["portrait"_L1].toString().toLatin1())};
}

Task<Result<Report>> check(QString what, QString sheet) {
    return runJob({u"check"_s, what, sheet});
}

Task<Result<Report>> add(QString path, bool replace) {
    return runJob({replace ? u"replace"_s : u"add"_s, path});
}

Task<Result<Report>> drawCast(QString sheet) {
    return runJob({u"cast"_s, sheet});
}

} // namespace cere::avatars
