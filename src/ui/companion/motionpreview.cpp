#include "ui/companion/motionpreview.h"

#include "ui/companion/onscreen.h"
#include "ui/companion/stage.h"
#include "ui/controls/theme.h"

#include <QPainter>
#include <QQuickWindow>

namespace cere::ui {

MotionPreview::MotionPreview(QQuickItem* parent)
    : QQuickPaintedItem(parent), m_figure(Puppet::shown(), Theme::instance().scale() * 0.8) {
    connect(&m_figure, &Figure::frameChanged, this, [this] { update(); });
    connect(&m_figure.motion(), &Motion::moved, this, &MotionPreview::stopUnlessWatched,
            Qt::QueuedConnection);
    connect(&Stage::instance(), &Stage::changed, this, [this] {
        m_figure.setPuppet(Puppet::shown());
        fitFigure();
    });
    watchOnScreen(*this, [this] {
        stopUnlessWatched();
        fitFigure();
    });
    fitFigure();
}

QVariantList MotionPreview::clips() {
    QVariantList options;
    for (const auto& entry : Catalog::inUse().entries())
        options.append(
            QVariantMap{{u"value"_s, entry.name}, {u"label"_s, entry.label}, {u"note"_s, QString{}}});
    return options;
}

QString MotionPreview::chosenLabel() const {
    return Catalog::inUse().clip(m_chosen)["label"_L1].toString(m_chosen);
}

void MotionPreview::play(const QString& clip) {
    auto& motion = m_figure.motion();
    motion.setTemperament({.energy = 0, .intensity = m_intensity});
    motion.setRunning(true);
    motion.perform(clip);
    m_chosen = clip;
    emit chosenChanged();
}

void MotionPreview::stopUnlessWatched() {
    auto& motion = m_figure.motion();
    if ((motion.shown() == Cue::Resting && motion.isCalm()) || !isOnScreen(*this))
        motion.setRunning(false);
}

void MotionPreview::fitFigure() {
    setImplicitSize(m_figure.size().width(), m_figure.size().height());
    if (window() != nullptr)
        m_figure.setPixelRatio(window()->effectiveDevicePixelRatio());
}

void MotionPreview::paint(QPainter* painter) {
    painter->drawImage(0, 0, m_figure.frame());
}

} // namespace cere::ui
