#pragma once

#include "ui/companion/rig.h"

#include <QSvgRenderer>

namespace cere::ui {

/// A rig with its drawings.
class Puppet {
public:
    /// The one that is shown. Everything that draws her shares it, until `Stage::changed()`.
    static Puppet& shown();

    explicit Puppet(const QString& rigFile);

    const Rig& rig() const { return m_rig; }
    /// Where one drawing lies, in the rig's units.
    QRectF bounds(const QString& element);
    void paintElement(QPainter& painter, const QString& element);
    /// Draws the part of her that lies in `view`, in the rig's units, to fill `target`.
    void paint(QPainter& painter, const Pose& pose, const QRectF& view, const QRectF& target);
    /// Her face in a circle.
    QImage portrait(const Pose& pose, int pixels, const QColor& ground);

private:
    Puppet(const QJsonObject& description, const QString& folder);

    Rig m_rig;
    QSvgRenderer m_art;
    QHash<QString, QRectF> m_bounds; ///< Measuring an element costs as much as drawing it.
};

} // namespace cere::ui
