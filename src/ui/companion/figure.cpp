#include "ui/companion/figure.h"

#include "ui/companion/underlay.h"
#include "ui/controls/theme.h"

#include <QPainter>

namespace cere::ui {
namespace {

constexpr double usualScale = 0.31;
/// Room to hop and to swing, in the rig's units.
constexpr QMarginsF headroom{30, 50, 60, 0};
constexpr int badgeSize = 26;

} // namespace

Figure::Figure(Puppet& puppet, double zoom)
    : m_cutouts(puppet),
      m_motion(puppet.rig()),
      m_view(puppet.rig().view() + headroom),
      m_floor(puppet.rig().floor()),
      m_scale(usualScale * zoom) {
    connect(&m_motion, &Motion::moved, this, [this] {
        if (!m_spriteActor)
            draw();
    });
    connect(&m_motion, &Motion::settled, this, [this] {
        if (!m_keepOutline)
            m_outline.reset(size());
        if (m_spriteActor)
            draw();
    });
    takeSprites(puppet);
    m_outline.reset(size());
}

void Figure::takeSprites(const Puppet& puppet) {
    m_spriteActor = puppet.sprites() ? std::make_unique<SpriteActor>(*puppet.sprites(), m_motion) : nullptr;
    if (m_spriteActor)
        connect(m_spriteActor.get(), &SpriteActor::changed, this, &Figure::draw);
}

QSize Figure::size() const {
    return (m_view.size() * m_scale).toSize();
}

double Figure::zoom() const {
    return m_scale / usualScale;
}

QPointF Figure::toRig(QPointF point) const {
    return m_view.topLeft() + (point / m_scale);
}

void Figure::setPuppet(Puppet& puppet) {
    m_cutouts = Cutouts{puppet};
    m_motion.setRig(puppet.rig());
    m_view = puppet.rig().view() + headroom;
    m_floor = puppet.rig().floor();
    takeSprites(puppet);
    drawAfresh();
}

void Figure::setZoom(double zoom) {
    if (std::exchange(m_scale, usualScale * zoom) != usualScale * zoom)
        drawAfresh();
}

void Figure::setPixelRatio(double ratio) {
    if (std::exchange(m_pixelRatio, ratio) != ratio || m_frame.isNull())
        drawAfresh();
}

void Figure::setBadge(qsizetype count) {
    if (std::exchange(m_badge, count) != count)
        drawAfresh();
}

void Figure::keepOutline(bool keep) {
    if (std::exchange(m_keepOutline, keep) && !keep)
        drawAfresh();
}

void Figure::drawAfresh() {
    m_outline.reset(size());
    draw();
}

void Figure::draw() {
    if (const auto pixels = size() * m_pixelRatio; m_frame.size() != pixels)
        m_frame = QImage{pixels, QImage::Format_ARGB32_Premultiplied};
    if (m_spriteActor)
        m_spriteActor->paint(m_frame, m_view.topLeft(), m_scale * m_pixelRatio);
    else
        m_cutouts.paint(m_frame, m_motion.pose(), m_view.topLeft(), m_scale * m_pixelRatio);
    drawShadow();
    m_frame.setDevicePixelRatio(m_pixelRatio);
    if (m_badge > 0)
        drawBadge();
    if (m_outline.cover(m_frame))
        emit outlineChanged();
    emit frameChanged();
}

/// Off the ground, she casts a wider and fainter one.
void Figure::drawShadow() {
    const double lift = m_motion.lift();
    const QPointF radii{std::lerp(108.0, 150.0, lift), std::lerp(19.0, 22.0, lift)};
    const auto middle = QPointF{0, m_floor + std::lerp(-3.0, 4.0, lift)} - m_view.topLeft();
    const double toPixels = m_scale * m_pixelRatio;
    underlayShadow(m_frame, {(middle - radii) * toPixels, (middle + radii) * toPixels},
                   std::lerp(0.42, 0.16, lift));
}

void Figure::drawBadge() {
    const auto& theme = Theme::instance();
    const QRect circle{(size().width() / 4) - badgeSize, size().height() / 7, badgeSize, badgeSize};
    QPainter painter{&m_frame};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen({theme.textOnAccent, 2});
    painter.setBrush(theme.warning);
    painter.drawEllipse(circle);
    painter.setFont(theme.strongFont);
    painter.drawText(circle, Qt::AlignCenter, m_badge > 9 ? QStringLiteral("9+") : QString::number(m_badge));
}

} // namespace cere::ui
