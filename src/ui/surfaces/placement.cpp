#include "ui/surfaces/placement.h"

#include <QGuiApplication>
#include <QPainterPath>
#include <QScreen>
#include <QWindow>

namespace cere::ui::placement {

QRect within(QRect area, const QRect& bounds) {
    area.setSize(area.size().boundedTo(bounds.size()));
    area.moveTo(std::clamp(area.x(), bounds.x(), bounds.x() + bounds.width() - area.width()),
                std::clamp(area.y(), bounds.y(), bounds.y() + bounds.height() - area.height()));
    return area;
}

QRect beside(const QRect& anchor, QSize size, const QRect& bounds) {
    constexpr int edge = 12;
    QRect area{{}, size};
    area.moveBottom(anchor.bottom());
    if (anchor.center().x() > bounds.center().x())
        area.moveRight(anchor.left() - 1);
    else
        area.moveLeft(anchor.right() + 1);
    return within(area, bounds.adjusted(edge, edge, -edge, -edge));
}

QRect docked(QRect area, const QRect& bounds, std::optional<Qt::Edge> edge) {
    if (edge == Qt::LeftEdge)
        area.moveLeft(bounds.left());
    else if (edge == Qt::RightEdge)
        area.moveRight(bounds.right());
    else if (edge == Qt::TopEdge)
        area.moveTop(bounds.top());
    else if (edge == Qt::BottomEdge)
        area.moveBottom(bounds.bottom());
    return within(area, bounds);
}

QScreen* screenAt(const QRect& area) {
    const QRect middle{area.center(), QSize{1, 1}};
    const auto distance = [&](const QScreen* screen) {
        return (within(middle, screen->geometry()).topLeft() - middle.topLeft()).manhattanLength();
    };
    const auto screens = QGuiApplication::screens();
    const auto nearest = std::ranges::min_element(screens, {}, distance);
    // With every output gone, Qt offers an empty placeholder that no surface can be put on.
    return nearest == screens.end() || (*nearest)->geometry().isEmpty() ? nullptr : *nearest;
}

QRect screenFor(const QRect& area) {
    const auto* screen = screenAt(area);
    return screen == nullptr ? area : screen->availableGeometry();
}

QRegion rounded(const QRect& area, int radius) {
    QPainterPath outline;
    outline.addRoundedRect(area, radius - 2, radius - 2);
    return outline.toFillPolygon().toPolygon();
}

void fixSize(QWindow& window, QSize size) {
    if (window.minimumSize() == size)
        return;
    window.setMinimumSize({});
    window.setMaximumSize(size);
    window.setMinimumSize(size);
}

} // namespace cere::ui::placement
