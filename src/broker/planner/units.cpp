#include "broker/planner/units.h"

#include <QStringList>

#include <cmath>

namespace cere::planner {
namespace {

struct Unit {
    std::string_view kind;
    const char* names; ///< The first is the one that is shown, and fits no other unit of its kind.
    double size = 1;
    double zero = 0; ///< How many of it lie between absolute zero and its own.
};

constexpr double usGallon = 3.785411784;
constexpr double ukGallon = 4.54609;
constexpr double pound = 0.45359237;

constexpr auto units = std::to_array<Unit>({
    {"length", "mm|millimetre|millimeter", 1e-3},
    {"length", "cm|centimetre|centimeter", 1e-2},
    {"length", "m|metre|meter"},
    {"length", "km|kilometre|kilometer", 1e3},
    {"length", "in|inch|inches", 0.0254},
    {"length", "ft|foot|feet", 0.3048},
    {"length", "yd|yard", 0.9144},
    {"length", "mi|mile", 1609.344},
    {"mass", "mg|milligram", 1e-6},
    {"mass", "g|gram", 1e-3},
    {"mass", "kg|kilogram|kilo"},
    {"mass", "tonne|t|ton", 1e3},
    {"mass", "US ton|ton", 2000 * pound},
    {"mass", "UK ton|ton", 2240 * pound},
    {"mass", "oz|ounce", pound / 16},
    {"mass", "lb|lbs|pound", pound},
    {"volume", "ml|millilitre|milliliter", 1e-3},
    {"volume", "l|litre|liter"},
    {"volume", "US gal|US gallon|gal|gallon", usGallon},
    {"volume", "UK gal|UK gallon|gal|gallon", ukGallon},
    {"volume", "US pint|pint", usGallon / 8},
    {"volume", "UK pint|pint", ukGallon / 8},
    {"volume", "US cup|cup", usGallon / 16},
    {"volume", "metric cup|cup", 0.25},
    {"volume", "US fl oz|fl oz", usGallon / 128},
    {"volume", "UK fl oz|fl oz", ukGallon / 160},
    {"time", "ns|nanosecond", 1e-9},
    {"time", "µs|μs|us|microsecond", 1e-6},
    {"time", "ms|millisecond", 1e-3},
    {"time", "s|sec|second"},
    {"time", "min|m|minute", 60},
    {"time", "h|hr|hour", 3600},
    {"time", "days|d|day", 86'400},
    {"time", "weeks|week", 604'800},
    {"speed", "m/s"},
    {"speed", "km/h|kph", 1 / 3.6},
    {"speed", "mph", 0.44704},
    {"speed", "knots|knot|kn", 1852.0 / 3600},
    {"temperature", "°C|C|celsius", 1, 273.15},
    {"temperature", "°F|F|fahrenheit", 5.0 / 9, 459.67},
    {"temperature", "K|kelvin"},
    {"data", "bit|b", 0.125},
    {"data", "kbit|kb|kilobit", 1e3 / 8},
    {"data", "Mbit|mb|megabit", 1e6 / 8},
    {"data", "Gbit|gb|gigabit", 1e9 / 8},
    {"data", "B|b|byte"},
    {"data", "kB|KB|kb|kilobyte", 1e3},
    {"data", "MB|mb|megabyte", 1e6},
    {"data", "GB|gb|gigabyte", 1e9},
    {"data", "TB|terabyte", 1e12},
    {"data", "KiB|KB|kibibyte", 0x1p10},
    {"data", "MiB|mebibyte", 0x1p20},
    {"data", "GiB|gibibyte", 0x1p30},
    {"data", "TiB|tebibyte", 0x1p40},
});

QString symbolOf(const Unit& unit) {
    return QString::fromUtf8(unit.names).section(u'|', 0, 0);
}

/// The name as it was typed, or else in any case, or else as a plural.
QList<Unit> unitsNamed(const QString& typed) {
    const auto singular =
        typed.size() > 3 && typed.endsWith(u's', Qt::CaseInsensitive) ? typed.chopped(1) : typed;
    QList<Unit> found;
    for (const auto& [name, sensitivity] : {std::pair{typed, Qt::CaseSensitive},
                                            {typed, Qt::CaseInsensitive},
                                            {singular, Qt::CaseInsensitive}}) {
        for (const auto& unit : units) {
            if (QString::fromUtf8(unit.names).split(u'|').contains(name, sensitivity))
                found.append(unit);
        }
        if (!found.isEmpty())
            break;
    }
    return found;
}

Result<Unit> onlyUnit(const QString& name, const QString& otherName) {
    auto candidates = unitsNamed(name);
    const auto others = unitsNamed(otherName);
    if (candidates.isEmpty() || others.isEmpty())
        return fail(ErrorCode::InvalidParams,
                    u"“%1” is not a unit that Cere knows."_s.arg(candidates.isEmpty() ? name : otherName));
    const auto kind = QString::fromUtf8(candidates.first().kind.data());
    candidates.removeIf(
        [&](const Unit& unit) { return std::ranges::count(others, unit.kind, &Unit::kind) == 0; });
    if (candidates.isEmpty())
        return fail(ErrorCode::InvalidParams,
                    u"“%1” measures %2, and “%3” does not."_s.arg(name, kind, otherName));
    if (candidates.size() == 1)
        return candidates.first();
    QStringList symbols;
    std::ranges::transform(candidates, std::back_inserter(symbols), symbolOf);
    return fail(ErrorCode::InvalidParams,
                u"“%1” is ambiguous. Write %2."_s.arg(name, symbols.join(" or "_L1)));
}

} // namespace

Result<Quantity> convert(double amount, const QString& from, const QString& to) {
    const auto source = onlyUnit(from, to);
    const auto target = source ? onlyUnit(to, from) : source;
    if (!target)
        return fail(target.error());
    const auto converted = ((amount + source->zero) * source->size / target->size) - target->zero;
    if (!std::isfinite(converted))
        return fail(ErrorCode::InvalidParams, u"The result is too large."_s);
    // Taking the zero away leaves rounding noise where the result is 0.
    return Quantity{.amount = std::abs(converted) < target->zero * 1e-14 ? 0 : converted,
                    .unit = symbolOf(*target)};
}

} // namespace cere::planner
