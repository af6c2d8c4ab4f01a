// drag_source FILE: a small window in the screen's corner, from which that file can be dragged.

#include <QDrag>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QRasterWindow>
#include <QUrl>

namespace {

class Source : public QRasterWindow {
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter{this}.fillRect(0, 0, width(), height(), Qt::magenta);
    }

    void mousePressEvent(QMouseEvent* /*event*/) override {
        auto* data = new QMimeData;
        data->setUrls({QUrl::fromLocalFile(QCoreApplication::arguments().last())});
        auto* drag = new QDrag{this}; // It must outlive exec(): the target asks for the data later.
        drag->setMimeData(data);
        drag->exec(Qt::CopyAction);
    }
};

} // namespace

int main(int argc, char** argv) {
    const QGuiApplication application{argc, argv};
    Source source;
    source.setFlags(Qt::BypassWindowManagerHint);
    source.setGeometry(0, 0, 60, 60);
    source.show();
    return QGuiApplication::exec();
}
