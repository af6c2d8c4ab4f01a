// The baseline for Cere's first frame: an empty Qt Quick window, with the same cheap graphics set-up.

#include <QGuiApplication>
#include <QQmlApplicationEngine>
#include <QQuickWindow>

int main(int argc, char** argv) {
    qputenv("QT_XCB_GL_INTEGRATION", "none");
    QGuiApplication::setDesktopSettingsAware(false);
    const QGuiApplication application{argc, argv};
    QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
    QQmlApplicationEngine engine;
    engine.loadData("import QtQuick\n"
                    "Window { visible: true; x: 100; y: 100; width: 192; height: 232; color: 'red'\n"
                    "         flags: Qt.FramelessWindowHint | Qt.X11BypassWindowManagerHint }");
    return QGuiApplication::exec();
}
