#include "ui/companion/portrait.h"

#include "ui/companion/puppet.h"
#include "ui/controls/theme.h"

#include <QPainter>
#include <QQuickWindow>

namespace cere::ui {

Portrait::Portrait(QQuickItem* parent) : QQuickPaintedItem(parent) {
    connect(this, &Portrait::expressionChanged, this, [this] { update(); });
}

void Portrait::paint(QPainter* painter) {
    const int pixels = qCeil(width() * window()->effectiveDevicePixelRatio());
    painter->drawImage(boundingRect(),
                       Puppet::shown().portrait(m_expression, pixels, Theme::instance().outline));
}

} // namespace cere::ui
