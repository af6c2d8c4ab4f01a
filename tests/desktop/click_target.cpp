// A fullscreen magenta window that prints each click and key that reaches it. Given a title, it is an
// ordinary window.

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QRasterWindow>
#include <QScreen>

#include <iostream>

namespace {

class Target : public QRasterWindow {
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter{this}.fillRect(QRect{{}, size()}, Qt::magenta);
    }
    void mousePressEvent(QMouseEvent* event) override {
        std::cout << "click " << event->pos().x() << ' ' << event->pos().y() << '\n';
    }
    void keyPressEvent(QKeyEvent* event) override { std::cout << "key " << event->key() << '\n'; }
};

} // namespace

int main(int argc, char** argv) {
    const QGuiApplication application{argc, argv};
    std::cout << std::unitbuf;
    Target target;
    const auto title = QGuiApplication::arguments().value(1);
    target.setTitle(title.isEmpty() ? QStringLiteral("Target") : title);
    target.resize(target.screen()->size());
    target.setVisibility(title.isEmpty() ? QWindow::FullScreen : QWindow::Windowed);
    return QGuiApplication::exec();
}
