#include "ui/companion/underlay.h"

#include <cstring>

namespace cere::ui {
namespace {

// Vectors that the compiler maps to any processor's own: two pixels, with their bytes widened to 16 bits.
using PixelPair = quint8 __attribute__((vector_size(8)));
using WidePair = quint16 __attribute__((vector_size(16)));

WidePair widen(quint64 twoPixels) {
    return __builtin_convertvector(std::bit_cast<PixelPair>(twoPixels), WidePair);
}

quint64 pairAt(const QRgb* first) {
    quint64 pair = 0;
    std::memcpy(&pair, first, sizeof pair);
    return pair;
}

/// `weight` runs from 0, for `from`, to 256, for `to`. The product may wrap, and the sum is still right.
WidePair mix(WidePair from, WidePair to, quint16 weight) {
    return ((from << 8) + ((to - from) * weight)) >> 8;
}

/// The colour between four pixels, dimmed by what already covers its place.
QRgb sample(quint64 upper, quint64 lower, quint16 across, quint16 down, quint16 uncovered) {
    const auto column = mix(widen(upper), widen(lower), down);
    const auto mixed = mix(column, __builtin_shufflevector(column, column, 4, 5, 6, 7, 4, 5, 6, 7), across);
    const auto bytes = __builtin_convertvector((mixed * uncovered) >> 8, PixelPair);
    return std::bit_cast<std::array<QRgb, 2>>(bytes).front();
}

/// Places in the source are counted in 65536ths of a pixel.
qint64 toFixed(double pixels) {
    return qRound64(pixels * 65536);
}

/// Steps along a row, from `first` up to but not including `end`.
struct Steps {
    qint64 first = 0;
    qint64 end = 0;

    /// Leaves those at which `start + n * step` is at least 0 and less than `limit`.
    void keepWithin(qint64 start, qint64 step, qint64 limit) {
        if (step < 0) {
            keepWithin(limit - 1 - start, -step, limit);
        } else if (step == 0) {
            end = start >= 0 && start < limit ? end : 0;
        } else {
            first = std::max(first, (step - 1 - start) / step);
            end = std::min(end, (limit - start + step - 1) / step);
        }
    }
};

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
        Steps steps{.end = area.width()};
        steps.keepWithin(toFixed(start.x()), stepX, endX);
        steps.keepWithin(toFixed(start.y()), stepY, endY);
        auto x = toFixed(start.x()) + (steps.first * stepX);
        auto y = toFixed(start.y()) + (steps.first * stepY);
        auto* line = reinterpret_cast<QRgb*>(target.scanLine(row)) + area.left();
        for (auto step = steps.first; step < steps.end; ++step, x += stepX, y += stepY) {
            auto& shown = line[step];
            if (qAlpha(shown) == 255)
                continue;
            const qsizetype index = ((y >> 16) * width) + (x >> 16);
            // Between frames the source leaves the cache, and waiting for it took half of the time.
            if (step % 4 == 0) {
                __builtin_prefetch(pixels + std::min(index + (rowsAhead * width), last));
                __builtin_prefetch(pixels + std::min(index + ((rowsAhead + 1) * width), last));
            }
            const auto upper = pairAt(pixels + index);
            const auto lower = pairAt(pixels + index + width);
            if ((upper | lower) != 0)
                shown += sample(upper, lower, (x >> 8) & 0xff, (y >> 8) & 0xff, 256 - qAlpha(shown));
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
