#include "ui/companion/cutouts.h"

#include "ui/companion/underlay.h"

#include <QPainter>

namespace cere::ui {

void Cutouts::paint(QImage& image, const Pose& pose, QPointF origin, double scale) {
    if (std::exchange(m_scale, scale) != scale)
        m_cutouts.clear();
    const auto& rig = m_puppet->rig();
    const auto toImage = QTransform::fromScale(scale, scale).translate(-origin.x(), -origin.y());
    const auto world = rig.transforms(pose);

    image.fill(Qt::transparent);
    auto frontToBack = rig.drawingOrder();
    std::ranges::reverse(frontToBack);
    for (const auto part : std::as_const(frontToBack)) {
        const auto element = rig.element(part, pose);
        if (element.isEmpty())
            continue;
        auto& cutout = m_cutouts[element];
        if (cutout.image.isNull())
            cutout = cut(element);
        underlay(image, cutout.image, cutout.toRig * world[part] * toImage);
    }
}

Cutouts::Cutout Cutouts::cut(const QString& element) const {
    // Finer than the screen, so that turning does not blur her lines. Large, she needs less of that.
    const double fineness = m_scale * std::clamp(0.8 / m_scale, 1.25, 2.0);
    constexpr QMargins border{3, 3, 3, 3};
    const auto toFine = QTransform::fromScale(fineness, fineness);
    const auto area = toFine.mapRect(m_puppet->bounds(element)).toAlignedRect() + border;
    const auto toCutout = toFine * QTransform::fromTranslate(-area.x(), -area.y());

    QImage image{area.size(), QImage::Format_ARGB32_Premultiplied};
    image.fill(Qt::transparent);
    QPainter painter{&image};
    painter.setTransform(toCutout);
    m_puppet->paintElement(painter, element);
    painter.end();
    return {.image = image, .toRig = toCutout.inverted()};
}

} // namespace cere::ui
