#include "ui/companion/puppet.h"

#include "base/result.h"
#include "ui/companion/stage.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QPainter>

namespace cere::ui {
namespace {

QJsonArray numbersOf(const QRectF& area) {
    return {area.x(), area.y(), area.width(), area.height()};
}

QJsonObject describeSprites(const QString& name, const Sprites& sprites) {
    constexpr QMarginsF roomForShadow{0, 0, 0, 28};
    const auto view = sprites.view() + roomForShadow;
    const auto figure = sprites.bounds(sprites.still(avatars::PetState::Idle));
    // Nothing says where its face is, so the portrait holds all of it.
    const double side = std::max(figure.width(), figure.height()) * 1.1;
    QRectF portrait{0, 0, side, side};
    portrait.moveCenter(figure.center());
    const QJsonObject root{{"id", "root"}, {"pivot", QJsonArray{0, figure.bottom()}}, {"z", 0}};
    return {{"name", name},
            {"view", numbersOf(view)},
            {"floor", figure.bottom()},
            {"portrait", QJsonObject{{"tightView", numbersOf(portrait)}}},
            {"parts", QJsonArray{root}}};
}

} // namespace

Puppet& Puppet::shown() {
    return Stage::instance().puppet();
}

Puppet::Puppet(const QString& rigFile) : Puppet(readDescription(rigFile), QFileInfo{rigFile}.path()) {}

Puppet::Puppet(const QJsonObject& description, const QString& folder)
    : m_rig(description), m_art(folder + u'/' + description["svg"_L1].toString()) {}

Puppet::Puppet(const QJsonObject& description, const QByteArray& svg) : m_rig(description), m_art(svg) {}

Puppet::Puppet(const QString& name, Sprites sprites)
    : m_rig(describeSprites(name, sprites)), m_sprites(std::move(sprites)) {}

QRectF Puppet::bounds(const QString& element) {
    if (m_sprites)
        return m_sprites->view();
    auto& known = m_bounds[element];
    if (known.isNull())
        known = m_art.boundsOnElement(element);
    return known;
}

void Puppet::paintElement(QPainter& painter, const QString& element) {
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_sprites)
        m_sprites->paint(painter, m_sprites->still(avatars::PetState::Idle));
    else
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
