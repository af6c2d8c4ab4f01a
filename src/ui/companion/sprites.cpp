#include "ui/companion/sprites.h"

#include <QPainter>

namespace cere::ui {
namespace {

/// At her usual size, this shows a cell of 192 × 208 pixel for pixel.
constexpr double unitsPerCell = 208 / 0.31;

} // namespace

QRect inkedPart(const QImage& image, const QRect& area, int faint) {
    const auto isInked = [faint](QRgb pixel) { return qAlpha(pixel) > faint; };
    QRect inked;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast)
        const std::span line{reinterpret_cast<const QRgb*>(image.constScanLine(y)) + area.x(),
                             static_cast<size_t>(area.width())};
        const auto first = std::ranges::find_if(line, isInked);
        if (first == line.end())
            continue;
        const auto end = std::ranges::find_if(line | std::views::reverse, isInked).base();
        inked |=
            QRect{area.x() + static_cast<int>(first - line.begin()), y, static_cast<int>(end - first), 1};
    }
    return inked;
}

Result<Sprites> Sprites::cut(QImage sheet, avatars::PetLayout layout) {
    sheet.convertTo(QImage::Format_ARGB32);
    Sprites sprites;
    const auto isBlank = [&](int cell) {
        if (!sprites.m_cells.contains(cell)) {
            const auto area = layout.areaOf(cell);
            const auto inked = inkedPart(sheet, area);
            auto& image = sprites.m_cells[cell];
            if (!inked.isEmpty()) {
                image = sheet.copy(inked).convertToFormat(QImage::Format_ARGB32_Premultiplied);
                image.setOffset(inked.topLeft() - area.topLeft());
            }
        }
        return sprites.m_cells[cell].isNull();
    };
    for (auto entry = layout.animations.begin(); entry != layout.animations.end();) {
        entry->frames.removeIf([&](const avatars::Frame& frame) { return isBlank(frame.cell); });
        entry = entry->frames.isEmpty() ? layout.animations.erase(entry) : std::next(entry);
    }
    if (std::ranges::any_of(layout.looks, isBlank))
        layout.looks.clear();
    sprites.m_layout = std::move(layout);
    if (!sprites.has(avatars::PetState::Idle))
        return avatars::refuse(u"The sheet's idle cells are blank."_s);
    return sprites;
}

const avatars::Animation& Sprites::animation(const QString& name) const {
    const auto& all = m_layout.animations;
    return *all.constFind(all.contains(name) ? name : nameOf(avatars::PetState::Idle));
}

double Sprites::unitsPerPixel() const {
    return unitsPerCell / std::max(m_layout.cellSize.width(), m_layout.cellSize.height());
}

QRectF Sprites::view() const {
    const auto size = QSizeF{m_layout.cellSize} * unitsPerPixel();
    return {{-size.width() / 2, 0}, size};
}

QRectF Sprites::bounds(int cell) const {
    const auto image = m_cells.value(cell);
    return {view().topLeft() + (QPointF{image.offset()} * unitsPerPixel()),
            QSizeF{image.size()} * unitsPerPixel()};
}

void Sprites::paint(QPainter& painter, int cell) const {
    auto image = m_cells.value(cell);
    // A painter takes too few samples to shrink an image by more than half.
    const double scale = painter.deviceTransform().m11() * unitsPerPixel();
    if (scale > 0 && scale < 0.6)
        image = image.scaled(image.size() * scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(bounds(cell), image);
}

} // namespace cere::ui
