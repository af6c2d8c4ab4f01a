#include "ui/companion/figure.h"

#include "ui/controls/theme.h"

#include <QBitmap>
#include <QPainter>

namespace cere::ui {
namespace {

constexpr int figureHeight = 232;
constexpr int badgeSize = 26;

QRegion opaqueRegion(const QImage& image, QSize logicalSize) {
    constexpr int faintestVisible = 8;
    const auto scaled = image.scaled(logicalSize, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QImage bits{logicalSize, QImage::Format_MonoLSB};
    bits.setColorTable({qRgb(255, 255, 255), qRgb(0, 0, 0)});
    bits.fill(0);
    for (int y = 0; y < scaled.height(); ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(scaled.constScanLine(y));
        auto* marks = bits.scanLine(y);
        for (int x = 0; x < scaled.width(); ++x)
            marks[x / 8] |= static_cast<uchar>(qAlpha(line[x]) >= faintestVisible) << (x % 8);
    }
    return QBitmap::fromImage(bits);
}

} // namespace

Figure::Figure(Puppet& puppet)
    : m_puppet(puppet),
      m_motion(puppet.rig()),
      m_size(
          puppet.rig().view().size().scaled(figureHeight * 2, figureHeight, Qt::KeepAspectRatio).toSize()) {
    connect(&m_motion, &Motion::stanceSettled, this, &Figure::forgetFrames);
    connect(&m_motion, &Motion::moved, this, [this] {
        m_current = {};
        if (m_motion.isChangingStance())
            emit outlineChanged();
        emit frameChanged();
    });
}

void Figure::setPixelRatio(double ratio) {
    if (std::exchange(m_pixelRatio, ratio) == ratio)
        return;
    m_recurring.clear();
    m_current = {};
}

void Figure::setBadge(qsizetype count) {
    if (std::exchange(m_badge, count) != count)
        forgetFrames();
}

void Figure::forgetFrames() {
    m_recurring.clear();
    m_current = {};
    emit outlineChanged();
    emit frameChanged();
}

QImage Figure::frame() {
    if (const auto step = m_motion.recurringStep())
        return breathFrame(*step);
    if (m_current.isNull())
        m_current = draw(m_motion.pose());
    return m_current;
}

QImage Figure::breathFrame(int step) {
    auto& kept = m_recurring[step];
    if (kept.isNull())
        kept = draw(m_motion.poseAtBreath(step));
    return kept;
}

QRegion Figure::outline() {
    if (m_motion.isChangingStance())
        return opaqueRegion(frame(), m_size);
    return opaqueRegion(breathFrame(0), m_size) + opaqueRegion(breathFrame(Motion::breathSteps), m_size);
}

QImage Figure::draw(const Pose& pose) {
    QImage image{m_size * m_pixelRatio, QImage::Format_ARGB32_Premultiplied};
    image.setDevicePixelRatio(m_pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter{&image};
    m_puppet.paint(painter, pose, m_puppet.rig().view(), QRectF{{}, m_size});
    if (m_badge > 0)
        drawBadge(painter);
    return image;
}

void Figure::drawBadge(QPainter& painter) const {
    const auto& theme = Theme::instance();
    const QRect circle{m_size.width() / 10, m_size.height() / 9, badgeSize, badgeSize};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen({theme.textOnAccent, 2});
    painter.setBrush(theme.warning);
    painter.drawEllipse(circle);
    painter.setFont(theme.strongFont);
    painter.drawText(circle, Qt::AlignCenter, m_badge > 9 ? QStringLiteral("9+") : QString::number(m_badge));
}

} // namespace cere::ui
