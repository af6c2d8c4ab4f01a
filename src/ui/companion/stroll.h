#pragma once

#include <QList>
#include <QRect>

namespace cere::ui {

/// Her walk towards the pointer, from screen to screen through the edges that they share. It has no clock.
class Stroll {
public:
    static constexpr double topSpeed = 75; ///< Logical pixels a second.

    /// How near she comes to the pointer, measured from her middle.
    static double distanceKept(QSize size);

    /// Whether `aim()` would set her walking, or keep her so. Small movements of the pointer do not.
    bool wouldWalk(const QRect& area, QPoint pointer, const QList<QRect>& screens) const;
    /// Plans the way from `area`. With nowhere to go, she slows down and stops.
    void aim(const QRect& area, QPoint pointer, const QList<QRect>& screens);
    void advance(double seconds);
    void halt();

    bool isWalking() const { return !m_way.isEmpty(); }
    QPoint topLeft() const { return (m_middle - m_half).toPoint(); }
    /// Of length 1 while she walks.
    QPointF direction() const;

private:
    QList<QPointF> wayFrom(const QRect& area, QPoint pointer, const QList<QRect>& screens) const;

    QPointF m_middle;
    QPointF m_half;
    QList<QPointF> m_way;
    double m_speed = 0;
    bool m_stopping = false;
};

} // namespace cere::ui
