#include "ui/companion/motion.h"

namespace cere::ui {
namespace {

std::unique_ptr<Performance> performanceFor(const Rig& rig) {
    return std::make_unique<Performance>(Catalog::inUse(), rig, QRandomGenerator::global()->generate());
}

} // namespace

Motion::Motion(const Rig& rig) : m_performance(performanceFor(rig)) {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout(this, &Motion::showFrame);
}

void Motion::setRig(const Rig& rig) {
    const auto last = std::exchange(m_performance, performanceFor(rig));
    m_performance->setTemperament(last->director().temperament());
    m_performance->setHeading(last->heading());
    m_performance->director().setSituation(last->director().situation());
    m_performance->director().setHandling(last->director().handling());
    m_performance->freeze();
}

void Motion::setRunning(bool running) {
    if (running == isRunning())
        return;
    if (running) {
        m_performance->director().rewind();
        m_sinceAdvance.start();
        m_timer.start(Performance::frameTime);
    } else {
        m_timer.stop();
        showStill();
    }
}

void Motion::setTemperament(const Temperament& temperament) {
    if (temperament == m_performance->director().temperament())
        return;
    hurry();
    m_performance->setTemperament(temperament);
}

void Motion::setSituation(Cue cue) {
    if (cue == m_performance->director().situation())
        return;
    hurry();
    m_performance->director().setSituation(cue);
    if (!isRunning())
        showStill();
}

void Motion::setHandling(std::optional<Cue> cue) {
    if (cue == m_performance->director().handling())
        return;
    hurry();
    m_performance->director().setHandling(cue);
}

bool Motion::react(Cue cue) {
    hurry();
    return isRunning() && m_performance->director().react(cue);
}

bool Motion::perform(const QString& clip) {
    hurry();
    return isRunning() && m_performance->director().perform(clip);
}

void Motion::setHeading(QPointF heading) {
    if (heading == this->heading())
        return;
    hurry();
    m_performance->setHeading(heading);
}

void Motion::setSpeech(std::optional<double> level) {
    if (!isRunning() || mouthFor(level) == m_performance->mouth())
        return;
    hurry();
    m_performance->setMouth(mouthFor(level));
}

void Motion::drag(QPointF grip, double across) {
    if (isRunning())
        m_performance->drag(grip, across);
}

Cue Motion::shown() const {
    const auto& director = m_performance->director();
    return isRunning() ? director.playing() : director.situation();
}

void Motion::catchUp() {
    // After a stall she goes on from where she was.
    const Performance::Duration elapsed{m_sinceAdvance.restart()};
    m_performance->advance(std::min(elapsed, Performance::calmFrameTime + Performance::frameTime));
}

/// Comes before a cue, which must not act on the time that has already passed.
void Motion::hurry() {
    if (!isRunning())
        return;
    catchUp();
    if (m_timer.intervalAsDuration() > Performance::frameTime)
        m_timer.start(Performance::frameTime);
}

void Motion::showFrame() {
    catchUp();
    if (const auto wait = m_performance->untilNextFrame(); wait != m_timer.intervalAsDuration())
        m_timer.start(wait);
    if (const bool wasCalm = std::exchange(m_calm, m_performance->isCalm()); m_calm && !wasCalm)
        emit settled();
    emit moved();
}

void Motion::showStill() {
    m_performance->freeze();
    emit settled();
    emit moved();
}

} // namespace cere::ui
