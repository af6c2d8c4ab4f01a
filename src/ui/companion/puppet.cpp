#include "ui/companion/puppet.h"

#include "base/result.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QPainter>

namespace cere::ui {
namespace {

QJsonObject readRig(const QString& path) {
    QFile file{path};
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject{};
}

} // namespace

Puppet& Puppet::shown() {
    static Puppet cere{u":/assets/avatars/cere/cere.rig.json"_s};
    return cere;
}

Puppet::Puppet(const QString& rigFile) : Puppet(readRig(rigFile), QFileInfo{rigFile}.path()) {}

Puppet::Puppet(const QJsonObject& description, const QString& folder)
    : m_rig(description), m_art(folder + u'/' + description["svg"_L1].toString()) {}

void Puppet::paint(QPainter& painter, const Pose& pose, const QRectF& view, const QRectF& target) {
    auto toTarget = painter.transform();
    toTarget.translate(target.x(), target.y())
        .scale(target.width() / view.width(), target.height() / view.height());
    toTarget.translate(-view.x(), -view.y());

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const auto world = m_rig.transforms(pose);
    for (const auto part : m_rig.drawingOrder()) {
        const auto& variant = pose[part].variant;
        if (variant == "none"_L1)
            continue;
        const auto& id = m_rig.parts()[part].id;
        const auto element = variant.isEmpty() ? id : id + u'_' + variant;
        auto& bounds = m_bounds[element];
        if (bounds.isNull())
            bounds = m_art.boundsOnElement(element);
        painter.setTransform(world[part] * toTarget);
        m_art.render(&painter, element, bounds);
    }
    painter.restore();
}

QImage Puppet::portrait(const QString& expression, int pixels, const QColor& ground) {
    QImage square{pixels, pixels, QImage::Format_ARGB32_Premultiplied};
    square.fill(ground);
    QPainter face{&square};
    paint(face, m_rig.portrait(expression), m_rig.portraitView(), square.rect());
    face.end();

    QImage round{square.size(), square.format()};
    round.fill(Qt::transparent);
    QPainter painter{&round};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(square);
    painter.drawEllipse(round.rect());
    return round;
}

} // namespace cere::ui
