#include "ui/bubble.h"

#include "ui/controls/theme.h"
#include "ui/surfaces/placement.h"

namespace cere::ui {
namespace {

constexpr int tailLength = 10;

QRegion outlineOfBubble(const QRect& card, QPoint tip) {
    const int base = tip.x() > 0 ? card.right() : card.left() + 1;
    const QPolygon tail{tip, {base, tip.y() - tailLength - 1}, {base, tip.y() + tailLength + 1}};
    return placement::rounded(card, Theme::instance().radiusCard) + tail;
}

} // namespace

Bubble::Bubble(Surfaces& surfaces, WindowLoader& loader, ViewModels& models)
    : m_surfaces(surfaces), m_loader(loader), m_models(models) {}

void Bubble::showBeside(const QRect& head) {
    m_head = head;
    if (const auto loaded = load(); !loaded) {
        qWarning().noquote() << loaded.error().message;
        return;
    }
    place();
    m_window->setVisible(true);
}

void Bubble::close() {
    if (!m_window)
        return;
    m_window->hide();
    m_window.release()->deleteLater(); // One of its own handlers may be running.
    m_area = {};
}

std::optional<QRect> Bubble::area() const {
    return m_window && m_window->isExposed() ? std::optional{m_area} : std::nullopt;
}

Result<void> Bubble::load() {
    if (m_window)
        return {};
    auto loaded = m_loader.load(u"Bubble"_s, {{u"prompt"_s, QVariant::fromValue(&m_models.prompt)},
                                              {u"notice"_s, QVariant::fromValue(&m_models.notice)},
                                              {u"navigation"_s, QVariant::fromValue(&m_models.navigation)},
                                              {u"tailLength"_s, tailLength}});
    if (!loaded)
        return fail(loaded.error());
    m_window = std::move(*loaded);
    m_surfaces.adopt(*m_window, Surfaces::Role::Bubble);
    // The pause counts from when the card is seen, however long the window takes to appear.
    connect(m_window.get(), &QQuickWindow::frameSwapped, &m_models.prompt, &ApprovalPrompt::disarm,
            Qt::SingleShotConnection);
    m_card = m_window->findChild<QQuickItem*>(u"card"_s);
    for (const auto resized : {&QQuickItem::implicitWidthChanged, &QQuickItem::implicitHeightChanged})
        connect(m_card, resized, this, &Bubble::place, Qt::QueuedConnection);
    return {};
}

void Bubble::place() {
    if (!m_window)
        return;
    const QSize size{qCeil(m_card->implicitWidth()) + tailLength, qCeil(m_card->implicitHeight())};
    const auto area = placement::beside(m_head, size, placement::screenFor(m_head));
    if (std::exchange(m_area, area) == area)
        return;
    // Its buttons may have come under a pointer that was about to click on something else.
    m_models.prompt.disarm();

    const bool pointsRight = area.center().x() < m_head.center().x();
    const int corner = Theme::instance().radiusCard + tailLength;
    const int mouth = m_head.bottom() - (m_head.height() / 4) - area.y();
    const QPoint tip{pointsRight ? area.width() : 0,
                     std::max(corner, std::min(mouth, area.height() - corner))};
    const QRect card{pointsRight ? 0 : tailLength, 0, area.width() - tailLength, area.height()};
    m_window->setProperty("tip", QPointF{tip});
    m_surfaces.place(*m_window, area);
    m_window->setMask(outlineOfBubble(card, tip));
}

} // namespace cere::ui
