#include "ui/companion/spriteactor.h"

#include <QPainter>

namespace cere::ui {

using avatars::PetState;

SpriteActor::SpriteActor(const Sprites& sprites, const Motion& motion)
    : m_sprites(sprites), m_motion(motion), m_flipbook(sprites) {
    connect(&motion, &Motion::moved, this, &SpriteActor::follow);
    connect(&m_flipbook, &Flipbook::turned, this, &SpriteActor::follow);
    follow();
}

PetState SpriteActor::stateForCue() {
    const auto runningTowards = [this](double across, double least) {
        m_facesLeft = std::abs(across) > least ? across < 0 : m_facesLeft;
        return m_facesLeft ? PetState::RunningLeft : PetState::RunningRight;
    };
    switch (m_motion.shown()) {
    case Cue::Roaming:
        return runningTowards(m_motion.heading().x(), 0);
    case Cue::Carried:
        // The root swings towards where she is dragged.
        return runningTowards(m_motion.pose().first().rotation, 2);
    case Cue::Thinking:
    case Cue::UsingTools:
        return PetState::Running;
    case Cue::Replying:
        return PetState::Review;
    case Cue::Waiting:
    case Cue::Asking:
        return PetState::Waiting;
    case Cue::Troubled:
    case Cue::Disconnected:
    case Cue::Interrupted:
    case Cue::Failed:
        return PetState::Failed;
    case Cue::Greeting:
    case Cue::Answered:
    case Cue::Clicked:
        return PetState::Waving;
    case Cue::Hovered:
    case Cue::Completed:
        return PetState::Jumping;
    default:
        return PetState::Idle;
    }
}

void SpriteActor::follow() {
    constexpr double nearlyAhead = 0.3;
    const auto heading = m_motion.heading();
    m_flipbook.play(stateForCue(), m_motion.isRunning());
    m_flipbook.look(heading.manhattanLength() > nearlyAhead ? std::optional{heading} : std::nullopt);
    if (std::exchange(m_cell, m_flipbook.cell()) != m_flipbook.cell())
        emit changed();
}

void SpriteActor::paint(QImage& image, QPointF origin, double scale) const {
    image.setDevicePixelRatio(1);
    image.fill(Qt::transparent);
    QPainter painter{&image};
    // From a whole pixel, so that the usual size is not blurred.
    const auto corner = m_sprites.view().topLeft();
    painter.translate(((corner - origin) * scale).toPoint());
    painter.scale(scale, scale);
    painter.translate(-corner);
    m_sprites.paint(painter, m_cell);
}

} // namespace cere::ui
