#include "ui/companion/repertoire.h"

#include "base/json.h"

#include <QJsonArray>

#include <numbers>

namespace cere::ui {
namespace {

QList<Offset> offsetsOf(const Rig& rig, const QJsonValue& byPart) {
    QList<Offset> offsets;
    for (qsizetype part = 0; part < rig.parts().size(); ++part) {
        const auto change = byPart[rig.parts()[part].id];
        for (const auto& [name, number, reach] : channels) {
            if (const auto amount = change[QLatin1StringView{name}].toDouble(); amount != 0)
                offsets.append({.part = part, .number = number, .amount = amount});
        }
    }
    return offsets;
}

Key keyOf(const Rig& rig, const QJsonValue& described) {
    Key key{.pose = rig.pose(described["pose"_L1].toString(), described["expression"_L1].toString()),
            .swings = {},
            .duration = described["ms"_L1].toDouble(qInf()) / 1000,
            .pace = described["pace"_L1].toDouble()};
    rig.apply(described["parts"_L1], key.pose);
    for (const QJsonValue swing : described["swings"_L1].toArray()) {
        key.swings.append({.offsets = offsetsOf(rig, swing["parts"_L1]),
                           .hertz = swing["hz"_L1].toDouble(),
                           .phase = swing["phase"_L1].toDouble()});
    }
    return key;
}

} // namespace

void displace(Pose& pose, const QList<Offset>& offsets, double factor) {
    for (const auto& [part, number, amount] : offsets)
        pose[part].*number += amount * factor;
}

Pose Key::poseAt(double time) const {
    auto swung = pose;
    for (const auto& [offsets, hertz, phase] : swings)
        displace(swung, offsets, std::sin(2 * std::numbers::pi * ((hertz * time) + phase)));
    return swung;
}

Repertoire::Repertoire(const Rig& rig) {
    const QJsonValue motions = readDescription(u":/assets/motions.json"_s);
    m_breath = offsetsOf(rig, motions["breath"_L1]);
    for (qsizetype part = 0; part < rig.parts().size(); ++part) {
        if (const auto trailer = motions["trailing"_L1][rig.parts()[part].id]; trailer.isObject()) {
            m_trailers.append({.part = part,
                               .pace = trailer["pace"_L1].toDouble(),
                               .lag = trailer["lag"_L1].toDouble(),
                               .wind = trailer["wind"_L1].toDouble(),
                               .lift = trailer["lift"_L1].toDouble()});
        }
    }
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Cue>>([&](auto cue) {
        const auto described = motions["clips"_L1][json::nameOf(cue.value)];
        auto& clip = m_clips[cue.value];
        clip.priority = described["priority"_L1].toInt();
        clip.loops = described["loop"_L1].toBool();
        for (const auto& key : described["keys"_L1].toArray())
            clip.keys.append(keyOf(rig, key));
    });
}

} // namespace cere::ui
