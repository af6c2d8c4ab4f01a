#include "broker/planner/calculator.h"

#include "broker/planner/units.h"

#include <QRegularExpression>

#include <cmath>
#include <numbers>

namespace cere::planner {
namespace {

/// More digits than are shown, so that 0.1 + 0.2 is 0.3.
using Number = long double;
constexpr Number noise = 1e-17L;

Number added(Number left, Number right) {
    return std::abs(left + right) < noise * std::abs(left) ? 0 : left + right;
}

std::optional<Number> applied(const QString& function, Number value) {
    const auto snapped = [&](Number result) {
        return std::abs(result) < noise * std::abs(value) ? 0 : result;
    };
    const std::map<QString, Number> results{
        {"sqrt", std::sqrt(value)},        {"abs", std::abs(value)},
        {"round", std::round(value)},      {"floor", std::floor(value)},
        {"ceil", std::ceil(value)},        {"ln", std::log(value)},
        {"log2", std::log2(value)},        {"log10", std::log10(value)},
        {"sin", snapped(std::sin(value))}, {"cos", snapped(std::cos(value))},
        {"tan", snapped(std::tan(value))}};
    const auto found = results.find(function);
    return found == results.end() ? std::nullopt : std::optional{found->second};
}

/// Recursive descent. The first problem is kept, and ends the reading.
class SumReader {
public:
    explicit SumReader(QString text) : m_rest(std::move(text)) {}

    Result<Number> read() {
        const auto value = sum();
        if (!m_rest.isEmpty())
            refuse(u"“%1” was not expected there."_s.arg(m_rest));
        if (!m_problem.isEmpty())
            return fail(ErrorCode::InvalidParams, m_problem);
        return value;
    }

private:
    Number refuse(const QString& problem) {
        m_problem = m_problem.isEmpty() ? problem : m_problem;
        m_rest.clear();
        return 0;
    }
    Number checked(Number value, const QString& what) {
        return std::isfinite(static_cast<double>(value))
                   ? value
                   : refuse(what + " is not a number, or is too large."_L1);
    }
    bool take(QStringView token) {
        const bool found = m_rest.startsWith(token);
        m_rest = found ? m_rest.sliced(token.size()).trimmed() : m_rest;
        return found;
    }
    Number divisor() {
        const auto value = signedPower();
        return value == 0 ? refuse(u"That divides by zero."_s) : value;
    }

    Number sum() {
        for (auto value = product();;) {
            if (take(u"+"))
                value = checked(added(value, product()), u"The sum"_s);
            else if (take(u"-"))
                value = checked(added(value, -product()), u"The difference"_s);
            else
                return value;
        }
    }
    Number product() {
        for (auto value = signedPower();;) {
            if (take(u"*") || take(u"×"))
                value = checked(value * signedPower(), u"The product"_s);
            else if (take(u"/") || take(u"÷"))
                value = checked(value / divisor(), u"The quotient"_s);
            else if (take(u"mod"))
                value = std::fmod(value, divisor());
            else if (take(u"%"))
                return refuse(u"“%” may mean percent or remainder. Write “/ 100” or “mod”."_s);
            else
                return value;
        }
    }
    Number signedPower() {
        if (take(u"-"))
            return -signedPower();
        take(u"+");
        const auto base = atom();
        return take(u"^") || take(u"**") ? checked(std::pow(base, signedPower()), u"The power"_s) : base;
    }
    Number bracketed() {
        const auto value = sum();
        return take(u")") ? value : refuse(u"A “)” is missing."_s);
    }
    Number atom() {
        static const QRegularExpression token{
            uR"(^(?:(0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)|[a-z]+\d*))"_s};
        if (take(u"("))
            return bracketed();
        const auto match = token.match(m_rest);
        if (!match.hasMatch())
            return refuse(m_rest.isEmpty() ? u"A number is missing at the end."_s
                                           : u"A number is missing before “%1”."_s.arg(m_rest));
        const auto word = match.captured();
        take(word);
        if (match.capturedLength(1) == 0)
            return named(word);
        static auto* const plain = ::newlocale(LC_ALL_MASK, "C", nullptr);
        return checked(::strtold_l(word.toLatin1().constData(), nullptr, plain), word);
    }
    Number named(const QString& word) {
        if (word == "pi"_L1 || word == u'e')
            return word == u'e' ? std::numbers::e_v<Number> : std::numbers::pi_v<Number>;
        if (!applied(word, 1) || !take(u"(")) {
            return refuse(
                u"“%1” is not known here. There are pi, e, and with brackets sqrt, abs, round, floor, "
                "ceil, ln, log2, log10, sin, cos and tan."_s.arg(word));
        }
        return checked(applied(word, bracketed()).value_or(0), u"That "_s + word);
    }

    QString m_rest;
    QString m_problem;
};

QString shown(Number value) {
    const bool isWhole = std::abs(value) < 0x1p64L && value == std::round(value);
    if (isWhole)
        return (value < 0 ? u"-"_s : QString{}) + QString::number(static_cast<quint64>(std::abs(value)));
    return QString::number(static_cast<double>(value), 'g', 15);
}

} // namespace

Result<QString> calculate(const QString& typed) {
    static const QRegularExpression conversion{
        uR"(^(.*?[\d).]) ?([\p{L}°][^\d()]*?) (?:to|in|into|as|->) (\D+)$)"_s,
        QRegularExpression::CaseInsensitiveOption};
    auto text = typed.simplified().replace(u'−', u'-');
    if (text.endsWith(u'='))
        text = text.chopped(1).trimmed();
    if (text.contains(u','))
        return fail(ErrorCode::InvalidParams,
                    u"A comma may mark decimals or thousands. Write 1.5 or 1500 instead."_s);
    const auto match = conversion.match(text);
    const auto value = SumReader{(match.hasMatch() ? match.captured(1) : text).toLower()}.read();
    if (!value)
        return fail(value.error());
    if (!match.hasMatch())
        return shown(*value);
    const auto converted = convert(static_cast<double>(*value), match.captured(2), match.captured(3));
    if (!converted)
        return fail(converted.error());
    return u"%1 %2"_s.arg(QString::number(converted->amount, 'g', 12), converted->unit);
}

} // namespace cere::planner
