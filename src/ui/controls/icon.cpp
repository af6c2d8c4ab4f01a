#include "ui/controls/icon.h"

#include "base/result.h"
#include "ui/controls/theme.h"

#include <QPainter>
#include <QSvgRenderer>

namespace cere::ui {

Icon::Icon(QQuickItem* parent) : QQuickPaintedItem(parent) {
    const auto& theme = Theme::instance();
    const auto resize = [this, &theme] { setImplicitSize(theme.iconSmall, theme.iconSmall); };
    resize();
    connect(&theme, &Theme::scaleChanged, this, resize);
    connect(&theme, &Theme::colorsChanged, this, [this] { update(); });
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
    painter->fillRect(grid, m_color.isValid() ? m_color : Theme::instance().textMuted);
}

} // namespace cere::ui
