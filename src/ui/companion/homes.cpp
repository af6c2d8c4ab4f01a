#include "ui/companion/homes.h"

#include "base/result.h"
#include "ui/surfaces/placement.h"

#include <QGuiApplication>
#include <QScreen>

namespace cere::ui {
namespace {

constexpr auto monitorKey = "pet/monitor"_L1;
/// What releases without homes stored.
constexpr auto positionKey = "pet/position"_L1;

QString homeKey(const QScreen& screen, QLatin1StringView axis) {
    return u"homes/%1.%2"_s.arg(screen.name(), axis);
}

QSize roomOn(const QScreen& screen, QSize size) {
    return (screen.availableGeometry().size() - size).expandedTo({1, 1});
}

} // namespace

QRect Homes::present(QSize size) const {
    if (m_file.contains(positionKey))
        return {m_file.value(positionKey).toPoint(), size};
    const auto screens = QGuiApplication::screens();
    const auto last = std::ranges::find(screens, m_file.value(monitorKey).toString(), &QScreen::name);
    return on(last == screens.end() ? *QGuiApplication::primaryScreen() : **last, size);
}

QRect Homes::on(const QScreen& screen, QSize size) const {
    constexpr QSize cornerGap{32, 16};
    const auto room = roomOn(screen, size);
    const auto offset = [&](QLatin1StringView axis, int length, int gap) {
        const auto share = m_file.value(homeKey(screen, axis));
        return share.isValid() ? qRound(qBound(0.0, share.toDouble(), 1.0) * length) : length - gap;
    };
    const QPoint corner{offset("x"_L1, room.width(), cornerGap.width()),
                        offset("y"_L1, room.height(), cornerGap.height())};
    return {screen.availableGeometry().topLeft() + corner, size};
}

void Homes::remember(const QRect& area) {
    const auto* screen = placement::screenAt(area);
    if (screen == nullptr)
        return;
    const QPointF corner = area.topLeft() - screen->availableGeometry().topLeft();
    const auto room = roomOn(*screen, area.size());
    m_file.setValue(homeKey(*screen, "x"_L1), corner.x() / room.width());
    m_file.setValue(homeKey(*screen, "y"_L1), corner.y() / room.height());
    m_file.setValue(monitorKey, screen->name());
    m_file.remove(positionKey);
}

} // namespace cere::ui
