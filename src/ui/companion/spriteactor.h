#pragma once

#include "ui/companion/flipbook.h"
#include "ui/companion/motion.h"

namespace cere::ui {

/// Acts her cues with a sprite pet's rows.
class SpriteActor : public QObject {
    Q_OBJECT
public:
    SpriteActor(const Sprites& sprites, const Motion& motion);

    /// As `Cutouts::paint()`.
    void paint(QImage& image, QPointF origin, double scale) const;

signals:
    /// Another cell is to be shown.
    void changed();

private:
    avatars::PetState stateForCue();
    void follow();

    const Sprites& m_sprites;
    const Motion& m_motion;
    Flipbook m_flipbook;
    int m_cell = -1;
    bool m_facesLeft = false;
};

} // namespace cere::ui
