// The baseline for her gestures: the same flail at 60 frames a second, with QPainter drawing the same puppet.

#include "ui/companion/figure.h"

#include <QGuiApplication>
#include <QPainter>
#include <QRasterWindow>

namespace cere::ui {
namespace {

class PaintedPet : public QRasterWindow {
public:
    PaintedPet() {
        const Figure figure{Puppet::shown(), 1};
        resize(figure.size());
        m_view = {figure.toRig({}), figure.toRig(QPoint{width(), height()})};
        connect(&m_motion, &Motion::moved, this, [this] { update(); });
        m_motion.setRunning(true);
        m_motion.setHandling(Cue::Carried);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter{this};
        painter.fillRect(QRect{{}, size()}, Qt::gray);
        Puppet::shown().paint(painter, m_motion.pose(), m_view, QRect{{}, size()});
    }

    Motion m_motion{Puppet::shown().rig()};
    QRectF m_view;
};

} // namespace
} // namespace cere::ui

int main(int argc, char** argv) {
    const QGuiApplication application{argc, argv};
    cere::ui::PaintedPet pet;
    pet.show();
    return QGuiApplication::exec();
}
