#include "ui/companion/repertoire.h"

#include <QJsonArray>

#include <numbers>

namespace cere::ui {
namespace {

/// A part that a name in a clip stands for.
struct Target {
    qsizetype part = 0;
    double side = 1; ///< -1 mirrors the movement.
};

/// A name without its side is both parts, and "trailing" is all hair and cloth, turned outwards.
QList<Target> targetsOf(const Rig& rig, const QString& name) {
    QList<Target> targets;
    if (name == "trailing"_L1) {
        for (const auto& trailer : rig.trailers())
            targets.append({.part = trailer.part, .side = trailer.lift < 0 ? -1.0 : 1.0});
        return targets;
    }
    targets = {{.part = rig.indexOf(name)},
               {.part = rig.indexOf(name + "-r"_L1)},
               {.part = rig.indexOf(name + "-l"_L1), .side = -1}};
    targets.removeIf([](const Target& target) { return target.part < 0; });
    return targets;
}

/// Names come in order, so "hand-l" follows "hand".
void forEachChange(const Rig& rig, const QJsonValue& byName,
                   const std::function<void(Target, const QJsonValue&)>& visit) {
    const auto changes = byName.toObject();
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        for (const auto target : targetsOf(rig, change.key()))
            visit(target, change.value());
    }
}

double sideFactor(Target target, double PartState::* number) {
    return number == &PartState::x || number == &PartState::rotation ? target.side : 1;
}

QList<Offset> offsetsOf(const Rig& rig, const QJsonValue& byName) {
    QList<Offset> offsets;
    forEachChange(rig, byName, [&](Target target, const QJsonValue& change) {
        for (const auto& [name, number, reach] : channels) {
            if (const auto amount = change[QLatin1StringView{name}].toDouble(); amount != 0)
                offsets.append(
                    {.part = target.part, .number = number, .amount = amount * sideFactor(target, number)});
        }
    });
    return offsets;
}

void chooseVariants(const Rig& rig, const QJsonValue& byName, Pose& pose) {
    forEachChange(rig, byName, [&](Target target, const QJsonValue& change) {
        pose[target.part].variant = change["use"_L1].toString(pose[target.part].variant);
    });
}

Swing swingOf(const Rig& rig, const QJsonValue& described) {
    return {.offsets = offsetsOf(rig, described["parts"_L1]),
            .hertz = described["hz"_L1].toDouble(),
            .phase = described["phase"_L1].toDouble()};
}

} // namespace

void displace(Pose& pose, const QList<Offset>& offsets, double factor) {
    for (const auto& [part, number, amount] : offsets)
        pose[part].*number += amount * factor;
}

void Swing::apply(Pose& pose, double time, double size) const {
    displace(pose, offsets, size * std::sin(2 * std::numbers::pi * ((hertz * time) + phase)));
}

Repertoire::Repertoire(const Catalog& catalog, const Rig& rig)
    : m_catalog(catalog),
      m_rig(rig),
      m_gazeAcross(offsetsOf(rig, catalog.section("gaze"_L1)["across"_L1])),
      m_gazeDown(offsetsOf(rig, catalog.section("gaze"_L1)["down"_L1])),
      m_irises{rig.indexOf(u"iris-l"_s), rig.indexOf(u"iris-r"_s)} {
    for (const auto* channel : Life::channels)
        m_life.append(swingOf(rig, catalog.section("life"_L1)[QLatin1StringView{channel}]));
}

const Clip& Repertoire::clip(const QString& name) {
    auto& clip = m_clips[name];
    if (!clip.keys.isEmpty())
        return clip;
    const auto described = m_catalog.clip(name);
    clip.variation = described["vary"_L1].toDouble();
    for (const QJsonValue key : described["keys"_L1].toArray({QJsonObject{}})) {
        clip.keys.append(keyOf(key));
        clip.keys.last().planted = described["feet"_L1] != "free"_L1;
    }
    return clip;
}

Key Repertoire::keyOf(const QJsonValue& described) const {
    const auto name = described["pose"_L1].toString(u"rest"_s);
    const auto derived = m_catalog.section("poses"_L1)[name];
    Key key{.pose = m_rig.pose(derived["from"_L1].toString(name), described["expression"_L1].toString()),
            .offsets = offsetsOf(m_rig, described["parts"_L1]),
            .gaze = {described["gaze"_L1][0].toDouble(), described["gaze"_L1][1].toDouble()},
            .duration = described["ms"_L1].toDouble(qInf()) / 1000,
            .pace = described["pace"_L1].toDouble(10)};

    // A rig's own pose may hold an arm anywhere, so a derived pose starts its parts from the drawing.
    forEachChange(m_rig, derived["set"_L1], [&](Target target, const QJsonValue&) {
        key.pose[target.part] = {.variant = m_rig.parts()[target.part].variants.value(0)};
    });
    displace(key.pose, offsetsOf(m_rig, derived["set"_L1]), 1);
    chooseVariants(m_rig, derived["set"_L1], key.pose);
    chooseVariants(m_rig, described["parts"_L1], key.pose);
    for (const QJsonValue swing : described["swings"_L1].toArray())
        key.swings.append(swingOf(m_rig, swing));
    return key;
}

Pose Repertoire::goal(const Key& key, double time, double intensity) const {
    auto pose = key.pose;
    displace(pose, key.offsets, intensity);
    for (const auto& swing : key.swings)
        swing.apply(pose, time, intensity);
    turnGaze(pose, key.gaze);
    return pose;
}

void Repertoire::turnGaze(Pose& pose, QPointF direction) const {
    constexpr QPointF roomInEye{7, 6};
    displace(pose, m_gazeAcross, direction.x());
    displace(pose, m_gazeDown, direction.y());
    for (const auto iris : m_irises) {
        if (iris < 0)
            continue;
        pose[iris].x = std::clamp(pose[iris].x, -roomInEye.x(), roomInEye.x());
        pose[iris].y = std::clamp(pose[iris].y, -roomInEye.y(), roomInEye.y());
    }
}

} // namespace cere::ui
