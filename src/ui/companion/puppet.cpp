#include "ui/companion/puppet.h"

#include "base/result.h"
#include "ui/companion/stage.h"

#include <QFileInfo>
#include <QPainter>

namespace cere::ui {

Puppet& Puppet::shown() {
    return Stage::instance().puppet();
}

Puppet::Puppet(const QString& rigFile) : Puppet(readDescription(rigFile), QFileInfo{rigFile}.path()) {}

Puppet::Puppet(const QJsonObject& description, const QString& folder)
    : m_rig(description), m_art(folder + u'/' + description["svg"_L1].toString()) {}

QRectF Puppet::bounds(const QString& element) {
    auto& known = m_bounds[element];
    if (known.isNull())
        known = m_art.boundsOnElement(element);
    return known;
}

void Puppet::paintElement(QPainter& painter, const QString& element) {
    painter.setRenderHint(QPainter::Antialiasing);
    m_art.render(&painter, element, bounds(element));
}

void Puppet::paint(QPainter& painter, const Pose& pose, const QRectF& view, const QRectF& target) {
    auto toTarget = painter.transform();
    toTarget.translate(target.x(), target.y())
        .scale(target.width() / view.width(), target.height() / view.height());
    toTarget.translate(-view.x(), -view.y());

    painter.save();
    const auto world = m_rig.transforms(pose);
    for (const auto part : m_rig.drawingOrder()) {
        painter.setTransform(world[part] * toTarget);
        if (const auto element = m_rig.element(part, pose); !element.isEmpty())
            paintElement(painter, element);
    }
    painter.restore();
}

QImage Puppet::portrait(const Pose& pose, int pixels, const QColor& ground) {
    QImage square{pixels, pixels, QImage::Format_ARGB32_Premultiplied};
    square.fill(ground);
    QPainter face{&square};
    paint(face, pose, m_rig.portraitView(), square.rect());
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
