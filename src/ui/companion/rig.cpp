#include "ui/companion/rig.h"

#include "base/result.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace cere::ui {
namespace {

QRectF rectangleOf(const QJsonValue& numbers) {
    return {numbers[0].toDouble(), numbers[1].toDouble(), numbers[2].toDouble(), numbers[3].toDouble()};
}

} // namespace

QJsonObject readDescription(const QString& path) {
    QFile file{path};
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject{};
}

Rig::Rig(const QJsonObject& description) : m_description(description) {
    std::multimap<double, qsizetype> byDepth;
    for (const QJsonValue part : description["parts"_L1].toArray()) {
        if (part["z"_L1].isDouble())
            byDepth.emplace(part["z"_L1].toDouble(), m_parts.size());
        m_parts.append({.id = part["id"_L1].toString(),
                        .parent = indexOf(part["parent"_L1].toString()),
                        .pivot = {part["pivot"_L1][0].toDouble(), part["pivot"_L1][1].toDouble()},
                        .variants = part["variants"_L1].toVariant().toStringList()});
        m_indexes.insert(m_parts.last().id, m_parts.size() - 1);
        if (const auto trailer = description["trailing"_L1][m_parts.last().id]; trailer.isObject()) {
            m_trailers.append({.part = m_parts.size() - 1,
                               .pace = trailer["pace"_L1].toDouble(),
                               .lag = trailer["lag"_L1].toDouble(),
                               .wind = trailer["wind"_L1].toDouble(),
                               .lift = trailer["lift"_L1].toDouble()});
        }
    }
    for (const auto& [depth, part] : byDepth)
        m_drawingOrder.append(part);
}

QString Rig::name() const {
    return m_description["name"_L1].toString();
}

QJsonObject Rig::theme() const {
    return m_description["theme"_L1].toObject();
}

double Rig::floor() const {
    return m_description["floor"_L1].toDouble();
}

QRectF Rig::view() const {
    return rectangleOf(m_description["view"_L1]);
}

QRectF Rig::portraitView() const {
    return rectangleOf(m_description["portrait"_L1]["tightView"_L1]);
}

Pose Rig::bindPose() const {
    Pose pose;
    for (const auto& part : m_parts)
        pose.append({.variant = part.variants.value(0)});
    return pose;
}

Pose Rig::pose(const QString& name, const QString& expression) const {
    const auto expressions = m_description["expressions"_L1];
    const auto described = m_description["poses"_L1][name];
    auto pose = bindPose();
    apply(expressions[described["expression"_L1].toString()], pose);
    apply(described["parts"_L1], pose);
    apply(expressions[expression], pose);
    return pose;
}

Pose Rig::portrait(const QString& expression) const {
    auto pose = bindPose();
    apply(m_description["expressions"_L1][expression], pose);
    for (const QJsonValue hidden : m_description["portrait"_L1]["hide"_L1].toArray() + "emote"_L1) {
        if (const auto part = indexOf(hidden.toString()); part >= 0)
            pose[part].variant = u"none"_s;
    }
    return pose;
}

void Rig::apply(const QJsonValue& changes, Pose& pose) const {
    const auto byPart = changes.toObject();
    for (auto entry = byPart.begin(); entry != byPart.end(); ++entry) {
        const auto part = indexOf(entry.key());
        if (part < 0)
            continue;
        const QJsonValue change = entry.value();
        auto& state = pose[part];
        for (const auto& [name, number, reach] : channels)
            state.*number = change[QLatin1StringView{name}].toDouble(state.*number);
        state.variant = change["use"_L1].toString(state.variant);
    }
}

QString Rig::element(qsizetype part, const Pose& pose) const {
    const auto& [id, parent, pivot, variants] = m_parts[part];
    const auto& asked = pose[part].variant;
    const auto variant = asked == "none"_L1 || variants.contains(asked) ? asked : variants.value(0);
    if (variant == "none"_L1)
        return {};
    return variant.isEmpty() ? id : id + u'_' + variant;
}

QList<QTransform> Rig::transforms(const Pose& pose) const {
    QList<QTransform> world;
    world.reserve(m_parts.size());
    for (qsizetype index = 0; index < m_parts.size(); ++index) {
        const auto& [id, parent, pivot, variants] = m_parts[index];
        const auto& state = pose[index];
        QTransform local;
        local.translate(pivot.x() + state.x, pivot.y() + state.y).rotate(state.rotation);
        local.scale(state.scaleX, state.scaleY).translate(-pivot.x(), -pivot.y());
        world.append(local * world.value(parent));
    }
    return world;
}

} // namespace cere::ui
