#pragma once

#include "avatars/petlayout.h"

#include <QImage>

namespace cere::ui {

/// The smallest part of `area` that holds every pixel more opaque than `faint`. The image has 32 bits a
/// pixel.
QRect inkedPart(const QImage& image, const QRect& area, int faint = 0);

/// A sprite pet's cells, each cut down to what it shows, and placed in a rig's units.
class Sprites {
public:
    /// Blank cells are left out of their animations.
    static Result<Sprites> cut(QImage sheet, avatars::PetLayout layout);

    /// `idle`, if it has none of that name.
    const avatars::Animation& animation(const QString& name) const;
    bool has(avatars::PetState state) const { return m_layout.animations.contains(nameOf(state)); }
    int still(avatars::PetState state) const { return animation(nameOf(state)).frames.first().cell; }
    /// Clockwise from straight up. It may have none.
    const QList<int>& looks() const { return m_layout.looks; }

    /// Where every cell lies.
    QRectF view() const;
    /// The part of the view that a cell fills.
    QRectF bounds(int cell) const;
    void paint(QPainter& painter, int cell) const;

private:
    double unitsPerPixel() const;

    avatars::PetLayout m_layout;
    QHash<int, QImage> m_cells; ///< Each image's offset is its place in the cell.
};

} // namespace cere::ui
