#include "protocol/timers.h"

#include "base/text.h"

#include <QDateTime>
#include <QRegularExpression>

namespace cere::protocol {
namespace {

std::optional<double> secondsIn(const QString& text) {
    static const QRegularExpression clock{uR"(^(?:(\d{1,3}):(?=[0-5]\d:))?(\d{1,4}):([0-5]\d)$)"_s};
    // A comma before three digits may group thousands, so it is not read at all.
    static const auto number = uR"((\d{1,7}(?:\.\d+|,\d{1,2})?|\.\d+))"_s;
    static const QRegularExpression units{
        u"^(?:%1 ?d(?:ays?)? ?)?(?:%1 ?h(?:ours?|rs?)? ?)?(?:%1 ?(?:m(?:in(?:ute)?s?)? ?|$))?"
        "(?:%1 ?s(?:ec(?:ond)?s?)?)?$"_s.arg(number)};
    const auto sum = [](const QRegularExpressionMatch& match, std::initializer_list<int> weights) {
        double seconds = 0;
        for (int group = 0; const int weight : weights)
            seconds += weight * match.captured(++group).replace(u',', u'.').toDouble();
        return seconds;
    };
    if (const auto match = clock.match(text); match.hasMatch())
        return sum(match, {3600, 60, 1});
    if (const auto match = units.match(text); match.hasMatch())
        return sum(match, {86'400, 3600, 60, 1});
    return {};
}

} // namespace

Result<qint64> parseDuration(const QString& typed) {
    const auto seconds = qRound64(secondsIn(typed.simplified().toLower()).value_or(0));
    if (seconds >= 1 && seconds <= longestTimer)
        return seconds;
    return fail(
        ErrorCode::InvalidParams,
        QObject::tr("“%1” is not a length of time from a second to a week. Try 25m, 90s, 1h 30m or 4:30.")
            .arg(text::elided(typed, 40)));
}

Result<StartTimerParams> parseTimer(const QStringList& words) {
    // The length is as many words as read as one, so that "30 seconds tea" is not thirty minutes.
    auto labelStart = std::min<qsizetype>(words.size(), 6);
    const auto length = [&] { return parseDuration(words.first(labelStart).join(u' ')); };
    while (labelStart > 1 && !length())
        --labelStart;
    const auto seconds = length();
    if (!seconds)
        return fail(seconds.error());
    return StartTimerParams{.seconds = {*seconds}, .label = {{words.mid(labelStart).join(u' ')}}};
}

QString clockText(qint64 seconds) {
    const auto padded = [](qint64 part) { return QString::number(part).rightJustified(2, u'0'); };
    if (seconds < 3600)
        return u"%1:%2"_s.arg(QString::number(seconds / 60), padded(seconds % 60));
    return u"%1:%2:%3"_s.arg(QString::number(seconds / 3600), padded(seconds / 60 % 60),
                             padded(seconds % 60));
}

qint64 secondsLeft(const Timer& timer) {
    if (timer.pausedWith > 0)
        return (timer.pausedWith + 999) / 1000;
    return std::max<qint64>(0, (timer.dueAt - QDateTime::currentMSecsSinceEpoch() + 999) / 1000);
}

} // namespace cere::protocol
