#pragma once

#include "ui/companion/cutouts.h"
#include "ui/companion/motion.h"
#include "ui/companion/outline.h"
#include "ui/companion/spriteactor.h"

namespace cere::ui {

/// The pet as pixels: her present frame, and the outline that takes the pointer.
class Figure : public QObject {
    Q_OBJECT
public:
    /// `zoom` is 1 for her usual size.
    Figure(Puppet& puppet, double zoom);

    Motion& motion() { return m_motion; }
    const Motion& motion() const { return m_motion; }
    QSize size() const;
    double zoom() const;
    /// A point of her window, in the rig's units.
    QPointF toRig(QPointF point) const;

    /// Shows another puppet, in the same situation.
    void setPuppet(Puppet& puppet);
    void setZoom(double zoom);
    void setPixelRatio(double ratio);
    /// The number of waiting approvals, shown beside her head.
    void setBadge(qsizetype count);
    /// Keeps her outline from shrinking. Else a gesture that the pointer caused could lose that pointer.
    void keepOutline(bool keep);

    const QImage& frame() const { return m_frame; }
    /// Covers every frame until `outlineChanged()`.
    QRegion outline() const { return m_outline.region(); }

signals:
    void frameChanged();
    void outlineChanged();

private:
    void takeSprites(const Puppet& puppet);
    void draw();
    void drawAfresh();
    void drawShadow();
    void drawBadge();

    Cutouts m_cutouts;
    Motion m_motion;
    std::unique_ptr<SpriteActor> m_spriteActor; ///< It draws a sprite pet, in place of the cutouts.
    QRectF m_view;
    double m_floor;
    double m_scale; ///< Logical pixels for each of the rig's units.
    double m_pixelRatio = 1;
    qsizetype m_badge = 0;
    QImage m_frame;
    Outline m_outline;
    bool m_keepOutline = false;
};

} // namespace cere::ui
