#pragma once

#include "ui/companion/performance.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cere::ui {

/// The clock of her performance.
class Motion : public QObject {
    Q_OBJECT
public:
    explicit Motion(const Rig& rig);

    /// Stopped, she holds the still pose of her situation, and nothing wakes the program.
    void setRunning(bool running);

    void setSituation(Cue cue);
    void setHandling(std::optional<Cue> cue);
    void react(Cue cue);
    void drag(QPointF grip, double across);

    Cue shown() const;
    Pose pose() const { return m_performance.pose(); }

signals:
    void moved();
    /// She has come to rest in a pose. `moved()` follows.
    void settled();

private:
    void catchUp();
    void showFrame();
    void hurry();
    void showStill();

    Performance m_performance;
    QTimer m_timer;
    QElapsedTimer m_sinceAdvance;
    bool m_calm = true;
};

} // namespace cere::ui
