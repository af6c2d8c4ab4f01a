#include "ui/companion/portrait.h"

#include "base/result.h"
#include "ui/companion/puppet.h"
#include "ui/controls/theme.h"

#include <QPainter>
#include <QQuickWindow>

namespace cere::ui {

Portrait::Portrait(QQuickItem* parent) : QQuickPaintedItem(parent) {
    connect(this, &Portrait::expressionChanged, this, [this] { update(); });
    m_timer.callOnTimeout(this, &Portrait::showNextFrame);
}

void Portrait::setLively(bool lively) {
    if (lively == m_timer.isActive())
        return;
    setAcceptedMouseButtons(lively ? Qt::LeftButton : Qt::NoButton);
    if (std::exchange(m_winking, false) || m_blinks.isBlinking())
        update();
    m_blinks.pause();
    if (lively)
        m_timer.start(m_blinks.untilChange());
    else
        m_timer.stop();
}

void Portrait::mousePressEvent(QMouseEvent* /*event*/) {
    constexpr std::chrono::milliseconds winkTime{800};
    m_winking = true;
    m_blinks.pause();
    m_timer.start(winkTime);
    update();
}

void Portrait::showNextFrame() {
    if (!std::exchange(m_winking, false))
        m_blinks.advance(m_blinks.untilChange());
    m_timer.start(m_blinks.untilChange());
    update();
}

void Portrait::paint(QPainter* painter) {
    auto& puppet = Puppet::shown();
    auto pose = puppet.rig().portrait(m_winking ? u"wink"_s : m_expression);
    m_blinks.apply(puppet.rig(), pose);
    const int pixels = qCeil(width() * window()->effectiveDevicePixelRatio());
    painter->drawImage(boundingRect(), puppet.portrait(pose, pixels, Theme::instance().outline));
}

} // namespace cere::ui
