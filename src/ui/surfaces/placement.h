#pragma once

#include <QRect>
#include <QRegion>

class QScreen;
class QWindow;

/// Where floating windows go, in the desktop's logical pixels.
namespace cere::ui::placement {

/// `area`, moved and if need be shrunk to lie within `bounds`.
QRect within(QRect area, const QRect& bounds);

/// A window of `size` on the roomier side of `anchor`, level with its foot.
QRect beside(const QRect& anchor, QSize size, const QRect& bounds);

/// `area` pushed against one edge of `bounds`, or only kept within them.
QRect docked(QRect area, const QRect& bounds, std::optional<Qt::Edge> edge);

/// The screen that holds the middle of `area`, or else the nearest one. Null while there is no output.
QScreen* screenAt(const QRect& area);

/// That screen's usable area.
QRect screenFor(const QRect& area);

/// A mask for a card. It lets clicks through at the corners, and hides them where X11 has no compositor.
QRegion rounded(const QRect& area, int radius);

/// Tiling window managers float a window that has only one size.
void fixSize(QWindow& window, QSize size);

} // namespace cere::ui::placement
