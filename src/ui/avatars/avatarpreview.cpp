#include "ui/avatars/avatarpreview.h"

#include "ui/companion/demeanour.h"
#include "ui/companion/onscreen.h"

#include <QPainter>
#include <QQuickWindow>

namespace cere::ui {

AvatarPreview::AvatarPreview(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setAcceptedMouseButtons(Qt::LeftButton);
    for (const auto signal : {&QQuickItem::widthChanged, &QQuickItem::heightChanged})
        connect(this, signal, this, &AvatarPreview::fit);
    watchOnScreen(*this, [this] { fit(); });
    connect(&Demeanour::instance(), &Demeanour::livelyChanged, this, &AvatarPreview::fit);
}

void AvatarPreview::setChoice(AvatarChoice* choice) {
    if (m_choice)
        m_choice->disconnect(this);
    m_choice = choice;
    if (choice != nullptr)
        connect(choice, &AvatarChoice::puppetChanged, this, &AvatarPreview::remake);
    remake();
    emit choiceChanged();
}

void AvatarPreview::remake() {
    m_figure.reset();
    m_puppet = m_choice ? m_choice->puppet() : nullptr;
    update();
    if (!m_puppet)
        return;
    m_figure = std::make_unique<Figure>(*m_puppet, 1);
    connect(m_figure.get(), &Figure::frameChanged, this, [this] { update(); });
    fit();
    m_figure->motion().react(Cue::Greeting);
}

void AvatarPreview::fit() {
    if (!m_figure)
        return;
    m_figure->motion().setRunning(isOnScreen(*this) && Demeanour::instance().isLively());
    if (size().isEmpty())
        return;
    const auto usual = QSizeF{m_figure->size()} / m_figure->zoom();
    m_figure->setZoom(std::min(width() / usual.width(), height() / usual.height()));
    m_figure->setPixelRatio(window() ? window()->effectiveDevicePixelRatio() : qGuiApp->devicePixelRatio());
}

void AvatarPreview::mousePressEvent(QMouseEvent* /*event*/) {
    if (m_figure)
        m_figure->motion().react(Cue::Clicked);
}

void AvatarPreview::paint(QPainter* painter) {
    if (!m_figure)
        return;
    const auto spare = size().toSize() - m_figure->size();
    painter->drawImage(spare.width() / 2, spare.height(), m_figure->frame());
}

} // namespace cere::ui
