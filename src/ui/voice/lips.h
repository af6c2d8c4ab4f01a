#pragma once

#include "protocol/voice.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cere::ui {

/// Moves her mouth with the loudness that the broker sends ahead of the sound.
class Lips {
public:
    Lips();

    void follow(const protocol::Playback& playback);

private:
    void move();

    QList<qint64> m_levels;
    QElapsedTimer m_sinceLevels;
    QTimer m_tick;
};

} // namespace cere::ui
