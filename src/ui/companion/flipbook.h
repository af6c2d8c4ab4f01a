#pragma once

#include "ui/companion/sprites.h"

#include <QTimer>

namespace cere::ui {

/// Plays a sprite pet's animations. It wakes only when the cell changes.
class Flipbook : public QObject {
    Q_OBJECT
public:
    explicit Flipbook(const Sprites& sprites);

    /// Goes on undisturbed if that is what it plays. Unless it is `running`, it holds the first cell.
    void play(avatars::PetState state, bool running);
    /// The direction that an idle pet looks in, if its sheet has looks. With none, it looks ahead.
    void look(std::optional<QPointF> towards);
    int cell() const;

signals:
    /// The cell changed by itself.
    void turned();

private:
    void begin(const QString& animation);
    void turn();
    void wait();

    const Sprites& m_sprites;
    avatars::PetState m_state = avatars::PetState::Idle;
    bool m_running = false;
    const avatars::Animation* m_animation = nullptr;
    qsizetype m_frame = 0;
    std::optional<int> m_look;
    QTimer m_timer;
};

} // namespace cere::ui
