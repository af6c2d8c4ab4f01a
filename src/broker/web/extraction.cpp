#include "broker/web/extraction.h"

#include "base/json.h"
#include "base/paths.h"
#include "base/text.h"

#include <QProcess>
#include <QRegularExpression>

namespace cere::web {

Task<Result<QJsonObject>> extract(QString what, Response page, std::stop_token stop) {
    constexpr auto parseTime = 10s;
    const QScopedPointer<QProcess, QScopedPointerDeleteLater> parser{new QProcess};
    parser->setProcessEnvironment({});
    parser->start(paths::siblingProgram(u"cere-page"_s), {what, page.charset});
    if (!parser->waitForStarted())
        co_return fail(ErrorCode::Unavailable,
                       u"Could not start cere-page: %1."_s.arg(parser->errorString()));
    parser->write(page.body);
    parser->closeWriteChannel();

    const Promise<bool> finished;
    QObject::connect(parser.get(), &QProcess::finished, parser.get(), [finished] { finished.resolve(true); });
    QTimer::singleShot(parseTime, parser.get(), &QProcess::kill);
    const std::stop_callback onStop{stop, [&parser] { parser->kill(); }};
    co_await finished;
    if (stop.stop_requested())
        co_return fail(ErrorCode::Cancelled, u"It was stopped."_s);
    const auto answer = json::parse(parser->readAllStandardOutput());
    if (!answer)
        co_return fail(ErrorCode::Unavailable, u"The page is too tangled to read."_s);
    co_return answer->toObject();
}

QString visibleText(const QString& text) {
    // Joiners stay: some scripts and emoji need them.
    static const QRegularExpression unseen{uR"((?![\n\t\x{200C}\x{200D}])[\p{Cc}\p{Cf}])"_s};
    return text::wellFormed(text).remove(unseen);
}

} // namespace cere::web
