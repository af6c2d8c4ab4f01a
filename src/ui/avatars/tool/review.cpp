#include "ui/avatars/tool/review.h"

#include <QPainter>

namespace cere::ui {
namespace {

/// In the rig's units, of which about three make a pixel.
constexpr double slideTolerance = 3;
constexpr double floorTolerance = 7;
constexpr double edgeTolerance = 2;

constexpr std::array soloParts{"hips", "torso", "head", "skull", "face", "blush", "nose", "mouth", "emote"};
constexpr std::array pairedParts{"upper-arm", "forearm", "hand", "thigh", "shin",
                                 "eye-white", "iris",    "eye",  "brow"};

QStringList sharedParts() {
    QStringList ids;
    for (const auto* id : soloParts)
        ids << QLatin1StringView{id};
    for (const auto* id : pairedParts)
        ids << QLatin1StringView{id} + "-l"_L1 << QLatin1StringView{id} + "-r"_L1;
    return ids;
}

/// Cere's own rig is the measure, since the clips are written for it.
QStringList missingFrom(const Rig& rig) {
    const Rig model{readDescription(u":/assets/avatars/cere/cere.rig.json"_s)};
    QStringList flaws;
    const auto note = [&](const QString& what, QStringList wanted, const QStringList& present) {
        wanted.removeIf([&](const QString& name) { return present.contains(name); });
        if (!wanted.isEmpty())
            flaws.append(u"It lacks these %1: %2."_s.arg(what, wanted.join(", "_L1)));
    };
    QStringList present;
    for (const auto& id : sharedParts()) {
        if (const auto part = rig.indexOf(id); part >= 0) {
            present.append(id);
            note(u"variants of "_s + id, model.parts()[model.indexOf(id)].variants,
                 rig.parts()[part].variants);
        }
    }
    note(u"parts"_s, sharedParts(), present);
    for (const auto& group : {u"poses"_s, u"expressions"_s})
        note(group, model.description()[group].toObject().keys(), rig.description()[group].toObject().keys());
    if (!rig.theme().isEmpty())
        note(u"colours"_s, model.theme().keys(), rig.theme().keys());
    return flaws;
}

/// Where a pose leaves ink, measured from pixels, since a turned part's box says too much.
QRectF inkedArea(Puppet& puppet, const Pose& pose) {
    constexpr double scale = 0.5;
    const auto area = puppet.rig().view() + QMarginsF{80, 80, 80, 80};
    QImage image{(area.size() * scale).toSize(), QImage::Format_ARGB32_Premultiplied};
    image.fill(Qt::transparent);
    QPainter painter{&image};
    puppet.paint(painter, pose, area, image.rect());
    painter.end();
    const QRectF inked = inkedPart(image, image.rect(), 64);
    return {area.topLeft() + (inked.topLeft() / scale), inked.size() / scale};
}

QPointF soleOf(Puppet& puppet, qsizetype shin, const Pose& pose) {
    const auto& rig = puppet.rig();
    const auto drawn = puppet.bounds(rig.element(shin, rig.pose({})));
    return rig.transforms(pose)[shin].map(QPointF{drawn.center().x(), drawn.bottom()});
}

QStringList footFlaws(Puppet& puppet, const QString& name) {
    const auto& rig = puppet.rig();
    const auto rest = rig.pose(u"rest"_s);
    const auto pose = rig.pose(name);
    QStringList flaws;
    for (const auto& id : {u"shin-l"_s, u"shin-r"_s}) {
        const auto shin = rig.indexOf(id);
        if (shin < 0)
            continue;
        const auto planted = soleOf(puppet, shin, rest);
        const double slide = std::max(QLineF{planted, soleOf(puppet, shin, pose)}.length(),
                                      QLineF{planted, soleOf(puppet, shin, halfWay(rest, pose))}.length());
        const double height = std::abs(planted.y() - rig.floor());
        if (slide > slideTolerance)
            flaws.append(
                u"From rest to %1, the sole of %2 slides %3 units."_s.arg(name, id).arg(qRound(slide)));
        if (name == "rest"_L1 && height > floorTolerance)
            flaws.append(
                u"At rest, the sole of %1 is %2 units from the floor."_s.arg(id).arg(qRound(height)));
    }
    return flaws;
}

QStringList jointedFlaws(Puppet& puppet) {
    const auto& rig = puppet.rig();
    const auto view = rig.view();
    auto flaws = missingFrom(rig);
    for (const auto& name : rig.description()["poses"_L1].toObject().keys()) {
        if (name != "carried"_L1)
            flaws += footFlaws(puppet, name);
        const auto ink = inkedArea(puppet, rig.pose(name));
        const double beyond = std::max({view.left() - ink.left(), view.top() - ink.top(),
                                        ink.right() - view.right(), ink.bottom() - view.bottom()});
        if (beyond > edgeTolerance)
            flaws.append(u"The pose %1 reaches %2 units past the view."_s.arg(name).arg(qRound(beyond)));
    }
    return flaws;
}

QStringList spriteFlaws(const Sprites& sprites) {
    QStringList flaws;
    for (int row = 0; row < avatars::petStateCount; ++row) {
        if (const auto state = static_cast<avatars::PetState>(row); !sprites.has(state))
            flaws.append(u"It has no cells for %1, so it idles instead."_s.arg(nameOf(state)));
    }
    return flaws;
}

} // namespace

QStringList flawsOf(Puppet& puppet) {
    return puppet.sprites() ? spriteFlaws(*puppet.sprites()) : jointedFlaws(puppet);
}

Pose halfWay(const Pose& from, const Pose& to) {
    auto pose = to;
    for (qsizetype part = 0; part < pose.size(); ++part) {
        for (const auto& channel : channels)
            pose[part].*channel.number = std::midpoint(from[part].*channel.number, to[part].*channel.number);
    }
    return pose;
}

} // namespace cere::ui
