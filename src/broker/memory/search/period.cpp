#include "broker/memory/search/period.h"

#include <QLocale>
#include <QRegularExpression>

namespace cere::memory {
namespace {

using namespace Qt::StringLiterals;

constexpr int leapYear = 2000;

QRegularExpression periodPattern(QString pattern) {
    pattern.replace("MONTH"_L1,
                    uR"((?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|)"
                    uR"(aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b)"_s);
    pattern.replace("DAY"_L1, uR"((?<day>\d\d?)(?:st|nd|rd|th)?\b)"_s);
    pattern.replace("YEAR"_L1, uR"((?<year>(?:19|20)\d\d))"_s);
    return QRegularExpression{uR"((?<![\w./-]))"_s + pattern + uR"((?![\w/-]|\.\w))"_s,
                              QRegularExpression::CaseInsensitiveOption};
}

int monthNumber(const QString& typed) {
    for (int month = 1; month <= 12; ++month) {
        if (typed.startsWith(QLocale::c().monthName(month, QLocale::ShortFormat), Qt::CaseInsensitive))
            return month;
    }
    return typed.toInt();
}

Period calendarPeriod(const QRegularExpressionMatch& match, QDate /*today*/) {
    const int year = match.captured(u"year").toInt();
    const int month = monthNumber(match.captured(u"month"));
    const int day = match.captured(u"day").toInt();
    const QDate first{year > 0 ? year : leapYear, std::max(month, 1), std::max(day, 1)};
    const auto last = day > 0 ? first : first.addMonths(month > 0 ? 1 : 12).addDays(-1);
    return {.first = first, .last = last, .anyYear = year == 0};
}

Period relativePeriod(const QRegularExpressionMatch& match, QDate today) {
    const auto unit = match.captured(u"unit").toLower();
    const int back = match.hasCaptured(u"back") ? std::max(1, match.captured(u"back").toInt()) : 0;
    if (unit == "week"_L1) {
        const auto monday = today.addDays(1 - today.dayOfWeek() - (7 * back));
        return {.first = monday, .last = monday.addDays(6)};
    }
    if (unit == "month"_L1) {
        const auto first = today.addDays(1 - today.day()).addMonths(-back);
        return {.first = first, .last = first.addMonths(1).addDays(-1)};
    }
    return {.first = today.addDays(-back), .last = today.addDays(-back)};
}

Period lastWeekday(const QRegularExpressionMatch& match, QDate today) {
    auto day = today.addDays(-1);
    while (!QLocale::c().dayName(day.dayOfWeek()).startsWith(match.captured(1), Qt::CaseInsensitive))
        day = day.addDays(-1);
    return {.first = day, .last = day};
}

} // namespace

bool Period::covers(QDate day, int daysAfter) const {
    if (anyYear)
        day = QDate{leapYear, day.month(), day.day()};
    return day >= first && day <= last.addDays(daysAfter);
}

std::optional<Period> takePeriod(QString& text, QDate today) {
    struct Form {
        QRegularExpression pattern;
        Period (*read)(const QRegularExpressionMatch&, QDate);
    };
    static const std::array forms{
        Form{periodPattern(uR"(YEAR-(?<month>\d\d)(?:-(?<day>\d\d))?)"_s), calendarPeriod},
        Form{periodPattern(uR"(DAY (?:of )?MONTH(?:,? ?YEAR)?)"_s), calendarPeriod},
        Form{periodPattern(uR"(MONTH DAY(?:,? ?YEAR)?)"_s), calendarPeriod},
        Form{periodPattern(uR"(MONTH,? (?:of )?YEAR)"_s), calendarPeriod},
        Form{periodPattern(uR"((?:in|of|during|since) MONTH)"_s), calendarPeriod},
        Form{periodPattern(uR"((?:in|of|during|since|spring|summer|autumn|fall|winter) YEAR)"_s),
             calendarPeriod},
        Form{periodPattern(uR"((?:today|(?<back>yesterday)))"_s), relativePeriod},
        Form{periodPattern(uR"((?:this|(?<back>last)) (?<unit>week|month))"_s), relativePeriod},
        Form{periodPattern(uR"((?<back>\d{1,3}) (?<unit>day|week|month)s? ago)"_s), relativePeriod},
        Form{periodPattern(uR"((?:on|last) (mon|tues|wednes|thurs|fri|satur|sun)day)"_s), lastWeekday}};
    for (const auto& form : forms) {
        const auto match = form.pattern.match(text);
        if (const auto period = match.hasMatch() ? form.read(match, today) : Period{};
            period.first.isValid()) {
            text.replace(match.capturedStart(), match.capturedLength(), u' ');
            return period;
        }
    }
    return std::nullopt;
}

} // namespace cere::memory
