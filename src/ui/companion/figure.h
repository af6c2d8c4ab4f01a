#pragma once

#include "ui/companion/motion.h"
#include "ui/companion/puppet.h"

#include <QImage>
#include <QRegion>

namespace cere::ui {

/// The pet as pixels: her present frame, and the outline that takes the pointer.
class Figure : public QObject {
    Q_OBJECT
public:
    explicit Figure(Puppet& puppet);

    Motion& motion() { return m_motion; }
    QSize size() const { return m_size; }

    void setPixelRatio(double ratio);
    /// The number of waiting approvals, shown beside her head.
    void setBadge(qsizetype count);

    QImage frame();
    /// Covers every frame until `outlineChanged()`.
    QRegion outline();

signals:
    void frameChanged();
    void outlineChanged();

private:
    QImage breathFrame(int step);
    QImage draw(const Pose& pose);
    void drawBadge(QPainter& painter) const;
    void forgetFrames();

    Puppet& m_puppet;
    Motion m_motion;
    QSize m_size;
    double m_pixelRatio = 1;
    qsizetype m_badge = 0;
    QImage m_current;
    QHash<int, QImage> m_recurring; ///< At rest, a frame costs a copy and no drawing.
};

} // namespace cere::ui
