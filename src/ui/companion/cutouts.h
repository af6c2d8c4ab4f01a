#pragma once

#include "ui/companion/puppet.h"

#include <QImage>

namespace cere::ui {

/// A puppet's parts as pixels, each drawn when it is first needed. Turning these costs a fraction of what
/// filling their paths does.
class Cutouts {
public:
    explicit Cutouts(Puppet& puppet) : m_puppet(&puppet) {}

    /// Replaces `image`. `scale` is in device pixels for each of the rig's units, and `origin` is the rig's
    /// point at the top left.
    void paint(QImage& image, const Pose& pose, QPointF origin, double scale);

private:
    struct Cutout {
        QImage image;
        QTransform toRig;
    };

    Cutout cut(const QString& element) const;

    Puppet* m_puppet;
    double m_scale = 0;
    QHash<QString, Cutout> m_cutouts;
};

} // namespace cere::ui
