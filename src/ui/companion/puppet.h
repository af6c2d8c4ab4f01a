#pragma once

#include "ui/companion/rig.h"
#include "ui/companion/sprites.h"

#include <QSvgRenderer>

namespace cere::ui {

/// A rig with its drawings. A sprite pet is a puppet of one part, which shows its still.
class Puppet {
public:
    /// The one that is shown. Everything that draws her shares it, until `Stage::changed()`.
    static Puppet& shown();

    /// One of the cast, by the path of its rig.
    explicit Puppet(const QString& rigFile);
    Puppet(const QJsonObject& description, const QByteArray& svg);
    Puppet(const QString& name, Sprites sprites);

    const Rig& rig() const { return m_rig; }
    /// Null unless it is a sprite pet.
    const Sprites* sprites() const { return m_sprites ? &*m_sprites : nullptr; }
    bool has(const QString& element) const { return m_art.elementExists(element); }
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
    std::optional<Sprites> m_sprites;
    QHash<QString, QRectF> m_bounds; ///< Measuring an element costs as much as drawing it.
};

} // namespace cere::ui
