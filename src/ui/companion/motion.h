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

    /// Another puppet takes over her situation and temperament.
    void setRig(const Rig& rig);
    /// Stopped, she holds the still pose of her situation, and nothing wakes the program.
    void setRunning(bool running);
    bool isRunning() const { return m_timer.isActive(); }

    void setTemperament(const Temperament& temperament);
    void setSituation(Cue cue);
    void setHandling(std::optional<Cue> cue);
    /// These two give whether she could.
    bool react(Cue cue);
    bool perform(const QString& clip);
    void setHeading(QPointF heading);
    void setSpeech(std::optional<double> level);
    void drag(QPointF grip, double across);

    Cue shown() const;
    bool isCalm() const { return m_calm; }
    QString clipName() const { return m_performance->director().clipName(); }
    /// Where she is going or looking. Each axis runs from -1 to 1.
    QPointF heading() const { return m_performance->heading(); }
    Pose pose() const { return m_performance->pose(); }
    double lift() const { return m_performance->lift(); }

signals:
    void moved();
    /// She has come to rest in a pose. `moved()` follows.
    void settled();

private:
    void catchUp();
    void showFrame();
    void hurry();
    void showStill();

    std::unique_ptr<Performance> m_performance;
    QTimer m_timer;
    QElapsedTimer m_sinceAdvance;
    bool m_calm = true;
};

} // namespace cere::ui
