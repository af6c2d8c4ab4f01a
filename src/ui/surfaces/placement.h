#pragma once

#include <QRect>
#include <QRegion>

/// Where floating windows go, in the desktop's logical pixels.
namespace cere::ui::placement {

/// `area`, moved and if need be shrunk to lie within `bounds`.
QRect within(QRect area, const QRect& bounds);

/// A window of `size` on the roomier side of `anchor`, level with its foot.
QRect beside(const QRect& anchor, QSize size, const QRect& bounds);

/// The usable area of the screen that holds the middle of `area`, or else of the nearest one.
QRect screenFor(const QRect& area);

/// A mask for a card. It lets clicks through at the corners, and hides them where X11 has no compositor.
QRegion rounded(const QRect& area, int radius);

} // namespace cere::ui::placement
