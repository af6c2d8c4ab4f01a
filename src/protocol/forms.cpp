#include "protocol/forms.h"

#include "base/text.h"

#include <QRegularExpression>
#include <QUrl>

namespace cere::forms {
namespace {

using protocol::AnswerType;
using protocol::Option;
using protocol::Question;

constexpr qsizetype answerLimit = 100'000;

auto wrong(const QString& advice) {
    return fail(ErrorCode::InvalidParams, advice);
}

/// `wording` takes the range, such as "at least 2".
Result<void> checkRange(const Question& question, double amount, const QString& wording) {
    if (amount >= question.min.value_or(amount) && amount <= question.max.value_or(amount))
        return {};
    const auto shown = [](double bound) { return QString::number(bound, 'g', 15); };
    if (question.min && question.max)
        return wrong(wording.arg(u"from %1 to %2"_s.arg(shown(*question.min), shown(*question.max))));
    return wrong(wording.arg(question.min ? u"at least "_s + shown(*question.min)
                                          : u"at most "_s + shown(question.max.value_or(0))));
}

Result<QString> checkChoice(const Question& question, const QString& given) {
    const auto& options = question.options;
    const auto typed = given.trimmed();
    auto found = std::ranges::find(options, given, &Option::value);
    if (found == options.end()) {
        found = std::ranges::find_if(options, [&](const Option& option) {
            return typed.compare(option.value, Qt::CaseInsensitive) == 0 ||
                   typed.compare(option.label, Qt::CaseInsensitive) == 0;
        });
    }
    if (found != options.end())
        return found->value;
    if (question.open)
        return typed;
    QStringList labels;
    for (const auto& option : options)
        labels.append(option.label);
    return wrong(u"Choose from: %1."_s.arg(text::elided(labels.join(", "_L1), 300)));
}

Result<QString> checkNumber(const Question& question, const QString& typed) {
    const bool whole = question.type == AnswerType::Integer;
    bool valid = false;
    const auto number = whole ? static_cast<double>(typed.toLongLong(&valid)) : typed.toDouble(&valid);
    if (!valid || !std::isfinite(number))
        return wrong(whole ? u"Give a whole number, such as 1200."_s
                           : u"Give a number with no comma, such as 1200.5."_s);
    const auto inRange = checkRange(question, number, u"Give a number that is %1."_s);
    return inRange ? Result<QString>{typed} : fail(inRange.error());
}

Result<QString> checkText(const Question& question, const QString& text) {
    static const QRegularExpression email{uR"(^[^@\s]+@[^@\s]+$)"_s};
    static const QRegularExpression moment{uR"(^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$)"_s};
    const auto& format = question.format;
    if (format == "email"_L1 && !text.contains(email))
        return wrong(u"Give an email address."_s);
    if (format == "uri"_L1 && QUrl{text, QUrl::StrictMode}.scheme().isEmpty())
        return wrong(u"Give a whole address, such as https://example.org."_s);
    if (format == "date"_L1 && !QDate::fromString(text, u"yyyy-MM-dd"_s).isValid())
        return wrong(u"Give a date, such as 2030-01-31."_s);
    if (format == "date-time"_L1 &&
        (!text.contains(moment) || !QDateTime::fromString(text, Qt::ISODate).isValid()))
        return wrong(u"Give a date and time, such as 2030-01-31T09:00:00Z."_s);
    const auto inRange =
        checkRange(question, static_cast<double>(text.toUcs4().size()), u"Write %1 characters."_s);
    return inRange ? Result<QString>{text} : fail(inRange.error());
}

Result<QString> checkValue(const Question& question, const QString& given) {
    if (given.size() > answerLimit)
        return wrong(u"Write at most 100,000 characters."_s);
    const auto typed = given.trimmed();
    switch (question.type) {
    case AnswerType::Choice:
    case AnswerType::Choices:
        return checkChoice(question, given);
    case AnswerType::Number:
    case AnswerType::Integer:
        return checkNumber(question, typed);
    case AnswerType::Text:
        return checkText(question, question.secret ? given : typed); // A password may end in a space.
    case AnswerType::Boolean:
        break;
    }
    const auto isAmong = [&](const QString& words) {
        return words.split(u' ').contains(typed, Qt::CaseInsensitive);
    };
    if (isAmong(u"true yes y on 1"_s))
        return u"true"_s;
    return isAmong(u"false no n off 0"_s) ? Result<QString>{u"false"_s} : wrong(u"Answer yes or no."_s);
}

} // namespace

QString titleOf(const Question& question) {
    return question.heading.isEmpty() ? question.text : question.heading;
}

Result<QStringList> checkAnswer(const Question& question, QStringList given) {
    given.removeIf(text::isBlank);
    if (given.isEmpty())
        return question.required ? wrong(u"Answer this to go on."_s) : Result<QStringList>{};
    if (given.size() > 1 && question.type != AnswerType::Choices)
        return wrong(u"Give only one answer."_s);
    for (auto& value : given) {
        const auto checked = checkValue(question, value);
        if (!checked)
            return fail(checked.error());
        value = *checked;
    }
    given.removeDuplicates();
    const auto inRange = question.type == AnswerType::Choices
                             ? checkRange(question, static_cast<double>(given.size()), u"Choose %1."_s)
                             : Result<void>{};
    return inRange ? Result<QStringList>{given} : fail(inRange.error());
}

Result<QHash<QString, QStringList>> checkAnswers(const QList<Question>& questions,
                                                 const QList<protocol::FormAnswer>& given) {
    QHash<QString, QStringList> answers;
    for (const auto& [id, values] : given) {
        if (std::ranges::find(questions, id, &Question::id) == questions.end())
            return wrong(u"There is no question “%1” in this form."_s.arg(text::elided(id, 80)));
        answers[id] += values;
    }
    for (const auto& question : questions) {
        const auto checked = checkAnswer(question, answers.take(question.id));
        if (!checked)
            return wrong(u"“%1”: %2"_s.arg(text::elided(titleOf(question), 80), checked.error().message));
        if (!checked->isEmpty())
            answers.insert(question.id, *checked);
    }
    return answers;
}

} // namespace cere::forms
