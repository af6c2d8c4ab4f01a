#pragma once

#include "ui/companion/rig.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cere::ui {

/// What her body says.
enum class Stance { Resting, Working, Waiting, Troubled, Carried };

/// Breathing, blinking, and the change from one stance to the next.
class Motion : public QObject {
    Q_OBJECT
public:
    static constexpr int breathSteps = 12;

    explicit Motion(const Rig& rig);

    void setStance(Stance stance);
    /// While she is hidden, nothing wakes the program.
    void setRunning(bool running);

    Pose pose() const;
    /// Her stance at a point of the breath, with open eyes.
    Pose poseAtBreath(int step) const;
    bool isChangingStance() const { return m_change.isValid(); }
    /// Which of a stance's few recurring poses this is. Nothing during a blink or a change.
    std::optional<int> recurringStep() const;

signals:
    void moved();
    void stanceSettled();

private:
    void advance();
    int breathStep() const;
    QString eyelid() const;
    Pose body() const;
    Pose withBreath(Pose pose, int step) const;

    const Rig& m_rig;
    Stance m_stance = Stance::Resting;
    Pose m_from;
    Pose m_to;
    QTimer m_timer;
    QElapsedTimer m_clock;
    QElapsedTimer m_change;
    qint64 m_now = 0;
    qint64 m_nextBlink = 0;
};

} // namespace cere::ui
