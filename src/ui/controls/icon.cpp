#include "ui/controls/icon.h"

#include "base/result.h"
#include "ui/controls/theme.h"

#include <QPainter>
#include <QSvgRenderer>

namespace cere::ui {

Icon::Icon(QQuickItem* parent) : QQuickPaintedItem(parent), m_color(Theme::instance().textMuted) {
    setImplicitSize(Theme::instance().iconSmall, Theme::instance().iconSmall);
    setAntialiasing(true);
    connect(this, &Icon::changed, this, [this] { update(); });
}

void Icon::paint(QPainter* painter) {
    static QSvgRenderer sheet{u":/assets/icons.svg"_s};
    if (m_name.isEmpty())
        return;
    const auto grid = sheet.viewBoxF();
    painter->scale(width() / grid.width(), height() / grid.height());
    sheet.render(painter, m_name, sheet.boundsOnElement(m_name));
    painter->setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter->fillRect(grid, m_color);
}

} // namespace cere::ui
