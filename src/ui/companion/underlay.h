#pragma once

#include <QImage>
#include <QTransform>

namespace cere::ui {

/// Draws `source`, smoothly transformed, behind what `target` holds. Both are premultiplied ARGB, and
/// `source` needs a clear border.
///
/// QPainter does this too, but it hands even small images to a thread pool and samples pixels that are
/// already covered. At 60 frames a second, that costs several times as much.
void underlay(QImage& target, const QImage& source, const QTransform& toTarget);

/// The same for a black ellipse that fades towards its edge.
void underlayShadow(QImage& target, const QRectF& bounds, double opacity);

} // namespace cere::ui
