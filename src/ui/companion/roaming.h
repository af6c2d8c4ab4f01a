#pragma once

#include "ui/companion/stroll.h"
#include "ui/surfaces/surfaces.h"

#include <QElapsedTimer>

namespace cere::ui {

/// Follows the pointer. No desktop reports its movements, so it is asked for twice a second, but only while
/// she is free to walk.
class Roaming : public QObject {
    Q_OBJECT
public:
    /// `area` is where she stands, at any time.
    Roaming(const Surfaces& surfaces, const QRect& area);

    /// Stops her at once if she is not.
    void setFree(bool free);
    /// She then walks only along that edge of her screen.
    void setDock(std::optional<Qt::Edge> dock) { m_dock = dock; }
    const Stroll& stroll() const { return m_stroll; }
    /// Call this for each frame of her walk. It gives her new top left corner.
    QPoint step();

signals:
    /// She set out, turned or stopped.
    void courseChanged();

private:
    Task<> look();
    QList<QRect> ground() const;

    const Surfaces& m_surfaces;
    const QRect& m_area;
    std::optional<Qt::Edge> m_dock;
    Stroll m_stroll;
    QTimer m_poll;
    QElapsedTimer m_sinceStep;
    bool m_looking = false;
};

} // namespace cere::ui
