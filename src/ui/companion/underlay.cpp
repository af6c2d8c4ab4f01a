#include "ui/companion/underlay.h"

namespace cere::ui {
namespace {

/// A pixel's four bytes, each in 16 bits, so that one multiplication scales them all.
using WidePixel = quint64;
constexpr WidePixel lowBytes = 0x00ff'00ff'00ff'00ff;

WidePixel widen(WidePixel pixel) {
    return (pixel | (pixel << 24)) & lowBytes;
}

QRgb narrow(WidePixel pixel) {
    return static_cast<QRgb>(pixel | (pixel >> 24));
}

/// `weight` runs from 0, for `from`, to 256, for `to`.
WidePixel mix(WidePixel from, WidePixel to, quint64 weight) {
    return (((from * (256 - weight)) + (to * weight)) >> 8) & lowBytes;
}

/// Places in the source are counted in 65536ths of a pixel.
qint64 toFixed(double pixels) {
    return qRound64(pixels * 65536);
}

} // namespace

void underlay(QImage& target, const QImage& source, const QTransform& toTarget) {
    const auto area = toTarget.mapRect(QRectF{source.rect()}).toAlignedRect() & target.rect();
    const auto toSource = toTarget.inverted();
    const auto stepX = toFixed(toSource.m11());
    const auto stepY = toFixed(toSource.m12());
    const auto* pixels = reinterpret_cast<const QRgb*>(source.constBits());
    const qsizetype width = source.width();
    const qsizetype last = (width * source.height()) - 1;
    const auto endX = toFixed(source.width() - 1);
    const auto endY = toFixed(source.height() - 1);
    constexpr int rowsAhead = 5;
    constexpr QPointF toCentre{0.5, 0.5};

    for (int row = area.top(); row <= area.bottom(); ++row) {
        const auto start = toSource.map(QPointF(area.left(), row) + toCentre) - toCentre;
        auto x = toFixed(start.x()) - stepX;
        auto y = toFixed(start.y()) - stepY;
        auto* line = reinterpret_cast<QRgb*>(target.scanLine(row));
        for (auto& shown : std::span{line + area.left(), line + area.right() + 1}) {
            x += stepX;
            y += stepY;
            if (qAlpha(shown) == 255 || x < 0 || y < 0 || x >= endX || y >= endY)
                continue;
            const qsizetype index = ((y >> 16) * width) + (x >> 16);
            // Between frames the source leaves the cache, and waiting for it took half of the time.
            __builtin_prefetch(pixels + std::min(index + (rowsAhead * width), last));
            __builtin_prefetch(pixels + std::min(index + ((rowsAhead + 1) * width), last));
            const auto* upper = pixels + index;
            const auto* lower = upper + width;
            if ((upper[0] | upper[1] | lower[0] | lower[1]) == 0)
                continue;
            const auto across = (x >> 8) & 0xff;
            const auto sample = mix(mix(widen(upper[0]), widen(upper[1]), across),
                                    mix(widen(lower[0]), widen(lower[1]), across), (y >> 8) & 0xff);
            shown += narrow(mix(sample, 0, qAlpha(shown)));
        }
    }
}

void underlayShadow(QImage& target, const QRectF& bounds, double opacity) {
    const auto area = bounds.toAlignedRect() & target.rect();
    const auto middle = bounds.center() - QPointF{0.5, 0.5};
    const QPointF toUnit{2 / bounds.width(), 2 / bounds.height()};
    for (int row = area.top(); row <= area.bottom(); ++row) {
        auto* line = reinterpret_cast<QRgb*>(target.scanLine(row));
        const double down = (row - middle.y()) * toUnit.y();
        for (int column = area.left(); column <= area.right(); ++column) {
            const double across = (column - middle.x()) * toUnit.x();
            const double depth = std::max(1 - (across * across) - (down * down), 0.0);
            line[column] += static_cast<QRgb>(opacity * depth * depth * (255 - qAlpha(line[column]))) << 24;
        }
    }
}

} // namespace cere::ui
