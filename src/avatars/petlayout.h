#pragma once

#include "avatars/pack.h"

#include <QMap>
#include <QRect>

/// How a Codex pet's sheet is divided, and which of its cells play when.
namespace cere::avatars {

/// The rows of a sheet, from the top.
enum class PetState { Idle, RunningRight, RunningLeft, Waving, Jumping, Failed, Waiting, Running, Review };
inline constexpr int petStateCount = 9;

/// As a manifest spells it.
QString nameOf(PetState state);

struct Frame {
    int cell = 0; ///< Counted row by row, from 0.
    std::chrono::milliseconds time{};
};

struct Animation {
    QList<Frame> frames;
    /// What plays afterwards. Empty for one that loops.
    QString next;
};

struct PetLayout {
    QSize cellSize;
    int columns = 0;
    int rows = 0;
    /// By name. There is always an `idle`.
    QMap<QString, Animation> animations;
    /// Stills that look around, clockwise from straight up. Only version 2 has them.
    QList<int> looks;

    QRect areaOf(int cell) const;
};

/// Needs only the sheet's size, so that a wrong one is refused before it is decoded.
Result<PetLayout> layOutPet(const QJsonObject& manifest, QSize sheet);

} // namespace cere::avatars
