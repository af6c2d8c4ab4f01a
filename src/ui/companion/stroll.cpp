#include "ui/companion/stroll.h"

#include <QLineF>

namespace cere::ui {
namespace {

constexpr double acceleration = 90; ///< Logical pixels a second, each second.
/// How much further than she keeps it the pointer must be, and how long the way, for her to set out.
constexpr double slack = 120;
constexpr double shortestWalk = 40;

double distance(QPointF from, QPointF to) {
    return QLineF{from, to}.length();
}

double lengthOf(QPointF start, const QList<QPointF>& way) {
    double length = 0;
    for (const auto point : way)
        length += distance(std::exchange(start, point), point);
    return length;
}

/// The nearest point at least `margin` within `bounds`. Where they are too narrow for that, their middle.
QPointF nearestWithin(QPointF point, const QRectF& bounds, QPointF margin = {}) {
    const auto middle = bounds.center();
    const double across = std::max((bounds.width() / 2) - margin.x(), 0.0);
    const double down = std::max((bounds.height() / 2) - margin.y(), 0.0);
    return {std::clamp(point.x(), middle.x() - across, middle.x() + across),
            std::clamp(point.y(), middle.y() - down, middle.y() + down)};
}

qsizetype nearestScreen(QPointF point, const QList<QRect>& screens) {
    const auto gap = [&](const QRect& screen) { return distance(point, nearestWithin(point, screen)); };
    return std::ranges::min_element(screens, {}, gap) - screens.begin();
}

/// The edge that two screens share, a little thickened: scales round their sizes. Empty for a mere corner.
QRectF doorBetween(const QRect& one, const QRect& other) {
    constexpr QMarginsF reach{2, 2, 2, 2};
    const auto door = (QRectF{one} + reach) & (QRectF{other} + reach);
    return std::max(door.width(), door.height()) > 16 ? door : QRectF{};
}

/// The screens to pass, with both ends. Where none join the two, she crosses the gap.
QList<qsizetype> screensBetween(qsizetype from, qsizetype to, const QList<QRect>& screens) {
    QList<QList<qsizetype>> trails{{from}};
    QList<qsizetype> seen{from};
    while (!trails.isEmpty()) {
        const auto trail = trails.takeFirst();
        if (trail.last() == to)
            return trail;
        for (qsizetype next = 0; next < screens.size(); ++next) {
            if (seen.contains(next) || doorBetween(screens[trail.last()], screens[next]).isEmpty())
                continue;
            seen.append(next);
            trails.append(trail + QList{next});
        }
    }
    return {};
}

} // namespace

double Stroll::distanceKept(QSize size) {
    return (std::hypot(size.width(), size.height()) / 2) + 24;
}

QList<QPointF> Stroll::wayFrom(const QRect& area, QPoint pointer, const QList<QRect>& screens) const {
    const auto middle = isWalking() ? m_middle : QRectF{area}.center();
    const QPointF half{area.width() / 2.0, area.height() / 2.0};
    const double kept = distanceKept(area.size());
    if (screens.isEmpty() || distance(middle, pointer) < kept + (isWalking() ? 1 : slack))
        return {};

    QList<QPointF> way;
    auto last = middle;
    const auto target = nearestScreen(pointer, screens);
    const auto own = nearestScreen(middle, screens);
    const auto trail = screensBetween(own, target, screens);
    // On a seam she first steps clear of it, unless that is the door that she needs.
    const auto clear = nearestWithin(middle, screens[own], half);
    if (clear != middle && (trail.size() < 2 || !screens[trail[1]].intersects(area)))
        way.append(last = clear);
    for (qsizetype step = 1; step < trail.size(); ++step) {
        // She lines up with the door, so that no part of her leaves the screens.
        const auto door =
            nearestWithin(last, doorBetween(screens[trail[step - 1]], screens[trail[step]]), half);
        const auto before = nearestWithin(door, screens[trail[step - 1]], half);
        if (distance(last, before) + distance(before, door) > distance(last, door) + 1 &&
            distance(last, door) > distance(before, door))
            way.append(before);
        last = nearestWithin(door, screens[trail[step]], half);
        way << door << last;
    }
    way.append(nearestWithin(pointer, screens[target], half));

    // She stops where the way first comes near the pointer.
    last = middle;
    for (qsizetype leg = 0; leg < way.size(); last = way[leg++]) {
        const QLineF line{last, way[leg]};
        for (int walked = 1; walked <= line.length(); ++walked) {
            if (const auto point = line.pointAt(walked / line.length()); distance(point, pointer) < kept + 1)
                return way.first(leg) << point;
        }
    }
    return way;
}

bool Stroll::wouldWalk(const QRect& area, QPoint pointer, const QList<QRect>& screens) const {
    return isWalking() || lengthOf(QRectF{area}.center(), wayFrom(area, pointer, screens)) >= shortestWalk;
}

void Stroll::aim(const QRect& area, QPoint pointer, const QList<QRect>& screens) {
    if (!wouldWalk(area, pointer, screens))
        return;
    const auto way = wayFrom(area, pointer, screens);
    if (!isWalking()) {
        m_middle = QRectF{area}.center();
        m_half = m_middle - area.topLeft();
    }
    m_stopping = way.isEmpty();
    if (!m_stopping)
        m_way = way;
}

void Stroll::advance(double seconds) {
    if (!isWalking())
        return;
    const double canStillStop = std::sqrt(2 * acceleration * lengthOf(m_middle, m_way));
    m_speed = std::min({m_speed + ((m_stopping ? -2 : 1) * acceleration * seconds), topSpeed, canStillStop});
    double stride = std::max(m_speed, 0.0) * seconds;
    while (isWalking() && distance(m_middle, m_way.first()) <= stride) {
        stride -= distance(m_middle, m_way.first());
        m_middle = m_way.takeFirst();
    }
    m_middle += direction() * stride;
    if (!isWalking() || m_speed < 0)
        halt();
}

void Stroll::halt() {
    m_way.clear();
    m_speed = 0;
}

QPointF Stroll::direction() const {
    const auto ahead = isWalking() ? m_way.first() - m_middle : QPointF{};
    return ahead.isNull() ? ahead : ahead / distance({}, ahead);
}

} // namespace cere::ui
