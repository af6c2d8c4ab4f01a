#include "ui/companion/motion.h"

namespace cere::ui {

Motion::Motion(const Rig& rig) : m_performance(rig, QRandomGenerator::global()->generate()) {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout(this, &Motion::showFrame);
}

void Motion::setRunning(bool running) {
    if (running == m_timer.isActive())
        return;
    if (running) {
        m_performance.director().rewind();
        m_sinceAdvance.start();
        m_timer.start(Performance::frameTime);
    } else {
        m_timer.stop();
        showStill();
    }
}

void Motion::setSituation(Cue cue) {
    if (cue == m_performance.director().situation())
        return;
    hurry();
    m_performance.director().setSituation(cue);
    if (!m_timer.isActive())
        showStill();
}

void Motion::setHandling(std::optional<Cue> cue) {
    hurry();
    m_performance.director().setHandling(cue);
}

void Motion::react(Cue cue) {
    hurry();
    m_performance.director().react(cue);
}

void Motion::drag(QPointF grip, double across) {
    if (m_timer.isActive())
        m_performance.drag(grip, across);
}

Cue Motion::shown() const {
    const auto& director = m_performance.director();
    return m_timer.isActive() ? director.playing() : director.situation();
}

void Motion::catchUp() {
    // After a stall she goes on from where she was.
    const Performance::Duration elapsed{m_sinceAdvance.restart()};
    m_performance.advance(std::min(elapsed, Performance::calmFrameTime + Performance::frameTime));
}

/// Comes before a cue, which must not act on the time that has already passed.
void Motion::hurry() {
    if (!m_timer.isActive())
        return;
    catchUp();
    if (m_timer.intervalAsDuration() > Performance::frameTime)
        m_timer.start(Performance::frameTime);
}

void Motion::showFrame() {
    catchUp();
    if (const auto wait = m_performance.untilNextFrame(); wait != m_timer.intervalAsDuration())
        m_timer.start(wait);
    if (const bool wasCalm = std::exchange(m_calm, m_performance.isCalm()); m_calm && !wasCalm)
        emit settled();
    emit moved();
}

void Motion::showStill() {
    m_performance.freeze();
    emit settled();
    emit moved();
}

} // namespace cere::ui
