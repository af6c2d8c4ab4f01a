#include "ui/companion/portrait.h"

#include "ui/companion/demeanour.h"
#include "ui/companion/onscreen.h"
#include "ui/companion/repertoire.h"
#include "ui/companion/stage.h"
#include "ui/controls/theme.h"

#include <QPainter>
#include <QQuickWindow>

namespace cere::ui {
namespace {

constexpr auto easingFrameTime = 33ms;

/// Gives whether `pose` has arrived.
bool easeTowards(Pose& pose, const Pose& goal) {
    constexpr double share = 0.45;
    constexpr double unseen = 1.5; // In the rig's units, of which nine make a pixel.
    bool arrived = true;
    for (qsizetype part = 0; part < pose.size(); ++part) {
        pose[part].variant = goal[part].variant;
        for (const auto& [name, number, reach] : channels) {
            arrived &= std::abs(goal[part].*number - pose[part].*number) * reach < unseen;
            pose[part].*number = std::lerp(pose[part].*number, goal[part].*number, share);
        }
    }
    if (arrived)
        pose = goal;
    return arrived;
}

} // namespace

Portrait::Portrait(QQuickItem* parent) : QQuickPaintedItem(parent) {
    const auto& demeanour = Demeanour::instance();
    connect(this, &Portrait::expressionChanged, this, &Portrait::aim);
    connect(&demeanour, &Demeanour::faceChanged, this, &Portrait::aim);
    connect(&demeanour, &Demeanour::speechChanged, this, &Portrait::followSpeech);
    connect(&demeanour, &Demeanour::livelyChanged, this, &Portrait::updateLiveliness);
    connect(&Stage::instance(), &Stage::changed, this, [this] {
        m_pose.clear();
        aim();
    });
    watchOnScreen(*this, [this] { updateLiveliness(); });
    m_frames.setTimerType(Qt::PreciseTimer);
    m_frames.callOnTimeout(this, &Portrait::showNextFrame);
    m_wink.setSingleShot(true);
    m_wink.callOnTimeout(this, &Portrait::aim);
    aim();
    followSpeech();
}

void Portrait::updateLiveliness() {
    const bool lively = Demeanour::instance().isLively() && isOnScreen(*this);
    if (lively == m_frames.isActive())
        return;
    setAcceptedMouseButtons(lively ? Qt::LeftButton : Qt::NoButton);
    m_gaze = {};
    m_tilt = 0;
    m_wink.stop();
    m_blinks.pause();
    if (lively) {
        window()->installEventFilter(this);
        m_sinceFrame.start();
        m_frames.start(m_blinks.untilChange());
    } else {
        m_frames.stop();
        aim();
    }
    followSpeech();
}

bool Portrait::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (m_frames.isActive() && event->type() == QEvent::MouseMove) {
        constexpr double pixelsPerStep = 70;
        const auto away =
            (mapFromScene(static_cast<QMouseEvent*>(event)->position()) - boundingRect().center()) /
            pixelsPerStep;
        // In a few steps, so that most movements draw nothing.
        lookAt(QPointF{std::clamp(std::round(away.x()), -2.0, 2.0),
                       std::clamp(std::round(away.y()), -2.0, 2.0)} /
               2);
    } else if (event->type() == QEvent::Leave) {
        lookAt({});
    }
    return false;
}

void Portrait::lookAt(QPointF direction) {
    if (std::exchange(m_gaze, direction) != direction)
        aim();
}

void Portrait::mousePressEvent(QMouseEvent* /*event*/) {
    m_blinks.pause();
    m_wink.start(800ms);
    aim();
}

void Portrait::followSpeech() {
    auto shape = mouthFor(Demeanour::instance().speech());
    if (!m_frames.isActive() && shape != Mouth::Silent)
        shape = Mouth::Shut;
    if (std::exchange(m_mouth, shape) != shape)
        update();
}

void Portrait::aim() {
    const auto& rig = Puppet::shown().rig();
    m_goal = rig.portrait(m_wink.isActive()        ? u"wink"_s
                          : m_expression.isEmpty() ? Demeanour::instance().face()
                                                   : m_expression);
    if (!m_gaze.isNull())
        Repertoire{Catalog::inUse(), rig}.turnGaze(m_goal, m_gaze);
    if (const auto head = rig.indexOf(u"head"_s); head >= 0)
        m_goal[head].rotation += m_tilt + (2 * m_gaze.x());

    if (!m_frames.isActive() || m_pose.isEmpty()) {
        m_pose = m_goal;
        update();
    } else if (m_frames.intervalAsDuration() > easingFrameTime) {
        m_frames.start(easingFrameTime);
    }
}

void Portrait::showNextFrame() {
    const bool wasBlinking = m_blinks.isBlinking();
    m_blinks.advance(std::min(Blinks::Duration{m_sinceFrame.restart()}, m_blinks.untilChange()));
    // Like people, she moves her head as she blinks.
    if (auto* random = QRandomGenerator::global();
        m_blinks.isBlinking() && !wasBlinking && random->bounded(2) == 0) {
        m_tilt = random->bounded(4.0) - 2;
        aim();
    }
    const bool arrived = easeTowards(m_pose, m_goal);
    m_frames.start(arrived ? m_blinks.untilChange() : std::min(m_blinks.untilChange(), easingFrameTime));
    update();
}

void Portrait::paint(QPainter* painter) {
    auto& puppet = Puppet::shown();
    auto pose = m_pose;
    m_blinks.apply(puppet.rig(), pose);
    if (m_frames.isActive())
        shapeMouth(puppet.rig(), pose, m_mouth);
    const int pixels = qCeil(width() * window()->effectiveDevicePixelRatio());
    painter->drawImage(boundingRect(), puppet.portrait(pose, pixels, Theme::instance().outline));
    if (m_mouth != Mouth::Silent && m_expression.isEmpty())
        paintSpeechSign(*painter);
}

/// Three bars in a disc, which rise with her voice.
void Portrait::paintSpeechSign(QPainter& painter) const {
    const auto& theme = Theme::instance();
    const double radius = width() * 0.2;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(width() - radius, height() - radius);
    painter.scale(radius, radius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.accent);
    painter.drawEllipse(QPointF{}, 1, 1);
    painter.setPen({theme.textOnAccent, 0.24, Qt::SolidLine, Qt::RoundCap});
    const double reach = m_mouth == Mouth::Wide ? 0.55 : m_mouth == Mouth::Parted ? 0.42 : 0.28;
    for (const int bar : {-1, 0, 1}) {
        const double half = bar == 0 ? reach : reach / 2;
        painter.drawLine(QLineF{bar * 0.44, -half, bar * 0.44, half});
    }
}

} // namespace cere::ui
