#include "ui/companion/flipbook.h"

#include <numbers>

namespace cere::ui {

Flipbook::Flipbook(const Sprites& sprites) : m_sprites(sprites) {
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &Flipbook::turn);
    begin(nameOf(m_state));
}

void Flipbook::play(avatars::PetState state, bool running) {
    if (state == m_state && running == m_running)
        return;
    m_state = state;
    m_running = running;
    begin(nameOf(state));
}

void Flipbook::look(std::optional<QPointF> towards) {
    const auto& looks = m_sprites.looks();
    m_look.reset();
    if (!towards || looks.isEmpty())
        return;
    const double turns = std::atan2(towards->x(), -towards->y()) / (2 * std::numbers::pi);
    m_look = looks[qRound((turns + 1) * static_cast<double>(looks.size())) % looks.size()];
}

int Flipbook::cell() const {
    return m_look && m_running && m_state == avatars::PetState::Idle ? *m_look
                                                                     : m_animation->frames[m_frame].cell;
}

void Flipbook::begin(const QString& animation) {
    m_animation = &m_sprites.animation(animation);
    m_frame = 0;
    wait();
}

void Flipbook::turn() {
    m_frame = (m_frame + 1) % m_animation->frames.size();
    if (m_frame == 0 && !m_animation->next.isEmpty())
        begin(m_animation->next);
    else
        wait();
    emit turned();
}

void Flipbook::wait() {
    if (m_running)
        m_timer.start(m_animation->frames[m_frame].time);
    else
        m_timer.stop();
}

} // namespace cere::ui
