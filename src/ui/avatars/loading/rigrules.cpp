#include "ui/avatars/loading/rigrules.h"

#include "avatars/pack.h"
#include "base/text.h"
#include "ui/controls/theme.h"

#include <QRegularExpression>

namespace cere::ui {
namespace {

constexpr int partLimit = 128;
constexpr int variantLimit = 32;
constexpr int poseLimit = 64;
constexpr double farthest = 5000;

bool isWithin(const QJsonValue& number, double low, double high) {
    return number.isDouble() && number.toDouble() >= low && number.toDouble() <= high;
}

bool isPoint(const QJsonValue& numbers) {
    return isWithin(numbers[0], -farthest, farthest) && isWithin(numbers[1], -farthest, farthest);
}

bool isArea(const QJsonValue& numbers) {
    return isPoint(numbers) && isWithin(numbers[2], 100, 1200) && isWithin(numbers[3], 100, 1200);
}

/// Walks a description, and keeps the first thing that is wrong with it.
class RigInspection {
public:
    explicit RigInspection(const QJsonValue& rig) {
        const auto anArea = u"[x, y, width, height], with sides from 100 to 1200"_s;
        expect(rig["format"_L1].toInt() == 1, u"format"_s, u"1, the only format that this Cere reads"_s);
        expect(isArea(rig["view"_L1]), u"view"_s, anArea);
        expect(isArea(rig["portrait"_L1]["tightView"_L1]), u"portrait.tightView"_s, anArea);
        const double top = rig["view"_L1][1].toDouble();
        expect(isWithin(rig["floor"_L1], top, top + rig["view"_L1][3].toDouble()), u"floor"_s,
               u"a height within the view"_s);
        inspectParts(rig["parts"_L1].toArray());
        inspectPoses(rig["poses"_L1].toObject(), rig["expressions"_L1].toObject());
        inspectTrailing(rig["trailing"_L1].toObject());
        inspectTheme(rig["theme"_L1].toObject());
    }

    const Result<void>& outcome() const { return m_outcome; }

private:
    void expect(bool holds, const QString& field, const QString& what) {
        if (!holds && m_outcome)
            m_outcome = avatars::refuse(u"%1: expected %2."_s.arg(text::elided(field, 120), what));
    }

    void inspectParts(const QJsonArray& parts) {
        expect(parts.size() <= partLimit && parts.at(0)["id"_L1] == "root"_L1, u"parts"_s,
               u"at most %1 parts, of which the first is root"_s.arg(partLimit));
        for (const QJsonValue part : parts) {
            const auto id = part["id"_L1].toString();
            const auto field = u"parts.%1."_s.arg(id);
            const auto variants = part["variants"_L1].toVariant().toStringList();
            expect(!id.isEmpty() && !m_variants.contains(id), field + "id"_L1, u"an id of its own"_s);
            expect(m_variants.isEmpty() || m_variants.contains(part["parent"_L1].toString()),
                   field + "parent"_L1, u"a part that is listed earlier"_s);
            expect(isPoint(part["pivot"_L1]), field + "pivot"_L1, u"[x, y]"_s);
            expect(variants.size() <= variantLimit, field + "variants"_L1, u"at most %1"_s.arg(variantLimit));
            m_variants.insert(id, variants);
        }
    }

    void inspectPoses(const QJsonObject& poses, const QJsonObject& expressions) {
        expect(poses.size() <= poseLimit && poses.contains("rest"_L1), u"poses"_s,
               u"at most %1, and one named rest"_s.arg(poseLimit));
        expect(expressions.size() <= poseLimit, u"expressions"_s, u"at most %1"_s.arg(poseLimit));
        for (const auto& name : expressions.keys())
            inspectChanges(u"expressions."_s + name, expressions[name].toObject());
        for (const auto& name : poses.keys()) {
            const auto expression = poses[name]["expression"_L1];
            expect(expression.isUndefined() || expressions.contains(expression.toString()),
                   u"poses.%1.expression"_s.arg(name), u"one of the expressions"_s);
            inspectChanges(u"poses.%1.parts"_s.arg(name), poses[name]["parts"_L1].toObject());
        }
    }

    /// A part that the rig lacks is skipped, as it is in a clip.
    void inspectChanges(const QString& field, const QJsonObject& byPart) {
        for (const auto& part : byPart.keys()) {
            const auto change = byPart[part].toObject();
            for (const auto& key : change.keys()) {
                const auto at = u"%1.%2.%3"_s.arg(field, part, key);
                const auto variant = change[key].toString();
                const double limit = key.startsWith(u's') ? 10 : 1000;
                if (key != "use"_L1)
                    expect(isWithin(change[key], -limit, limit), at, u"a number within ±%1"_s.arg(limit));
                else if (variant != "none"_L1 && m_variants.contains(part))
                    expect(m_variants[part].contains(variant), at, u"one of the part's variants"_s);
            }
        }
    }

    /// Past these ranges a spring would not settle.
    void inspectTrailing(const QJsonObject& byPart) {
        for (const auto& part : byPart.keys()) {
            const auto field = u"trailing."_s + part;
            expect(m_variants.contains(part) && part != "root"_L1, field, u"a part other than root"_s);
            expect(isWithin(byPart[part]["pace"_L1], 1, 40), field + ".pace"_L1, u"a number from 1 to 40"_s);
            for (const auto factor : {"lag"_L1, "wind"_L1, "lift"_L1}) {
                const auto value = byPart[part][factor];
                expect(value.isUndefined() || isWithin(value, -5, 5), field + u'.' + factor,
                       u"a number within ±5"_s);
            }
        }
    }

    void inspectTheme(const QJsonObject& byRole) {
        static const QRegularExpression hex{u"^#[0-9a-fA-F]{6}$"_s};
        for (const auto& role : byRole.keys()) {
            expect(std::ranges::any_of(colorRoles, [&](const auto& known) { return known.name == role; }),
                   u"theme."_s + role, u"one of the colour roles"_s);
            expect(hex.match(byRole[role].toString()).hasMatch(), u"theme."_s + role, u"#rrggbb"_s);
        }
        const auto colors = Colors::from(byRole);
        for (const auto ground : {&Colors::background, &Colors::surface, &Colors::surfaceRaised}) {
            for (const auto ink : {&Colors::text, &Colors::textMuted, &Colors::accent, &Colors::success,
                                   &Colors::warning, &Colors::danger})
                expectContrast(colors, ink, ground, 4.5);
        }
        expectContrast(colors, &Colors::textOnAccent, &Colors::accent, 4.5);
        expectContrast(colors, &Colors::textOnAccent, &Colors::warning, 4.5);
        expectContrast(colors, &Colors::controlEdge, &Colors::surface, 3);
    }

    void expectContrast(const Colors& colors, QColor Colors::* ink, QColor Colors::* ground, double least) {
        const auto nameOf = [](auto role) {
            return std::ranges::find(colorRoles, role, &ColorRole::color)->name;
        };
        const double ratio = contrastRatio(colors.*ink, colors.*ground);
        expect(ratio >= least, u"theme."_s + nameOf(ink),
               u"a contrast of %1:1 on %2, not %3:1"_s.arg(least).arg(nameOf(ground)).arg(ratio, 0, 'f', 2));
    }

    /// As WCAG 2 defines it.
    static double contrastRatio(const QColor& one, const QColor& other) {
        const auto luminance = [](const QColor& color) {
            const auto linear = [](double value) {
                return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
            };
            return (0.2126 * linear(color.redF())) + (0.7152 * linear(color.greenF())) +
                   (0.0722 * linear(color.blueF()));
        };
        const double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return std::max(ratio, 1 / ratio);
    }

    QHash<QString, QStringList> m_variants; ///< By part.
    Result<void> m_outcome;
};

} // namespace

Result<void> checkRig(const QJsonObject& description) {
    return RigInspection{description}.outcome();
}

} // namespace cere::ui
