#pragma once

#include <QRect>

/// Where floating windows go, in the desktop's logical pixels.
namespace cere::ui::placement {

/// `area`, moved and if need be shrunk to lie within `bounds`.
QRect within(QRect area, const QRect& bounds);

/// A window of `size` on the roomier side of `anchor`, level with its foot.
QRect beside(const QRect& anchor, QSize size, const QRect& bounds);

/// The usable area of the screen that holds the middle of `area`, or else of the nearest one.
QRect screenFor(const QRect& area);

} // namespace cere::ui::placement
