// markdown_baseline FILE: the baseline for streaming. Qt's own MarkdownText shows the file, and grows by a
// word in each of 20 frames. It prints the milliseconds of processor time for one.

#include <QFile>
#include <QGuiApplication>
#include <QQmlApplicationEngine>
#include <QQuickWindow>
#include <QTextStream>

#include <cstdio>
#include <ctime>

int main(int argc, char** argv) {
    qputenv("QT_XCB_GL_INTEGRATION", "none");
    QGuiApplication::setDesktopSettingsAware(false);
    const QGuiApplication application{argc, argv};
    QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
    QFile file{QGuiApplication::arguments().last()};
    if (!file.open(QIODevice::ReadOnly))
        return 1;
    auto text = QString::fromUtf8(file.readAll());
    QQmlApplicationEngine engine;
    engine.loadData("import QtQuick\n"
                    "Window { visible: true; width: 440; height: 660; property alias text: reply.text\n"
                    "  Text { id: reply; width: 408; anchors.bottom: parent.bottom; wrapMode: Text.Wrap\n"
                    "         textFormat: Text.MarkdownText; renderType: Text.NativeRendering\n"
                    "         font.family: 'Inter'; font.pixelSize: 15 } }");
    auto* window = qobject_cast<QQuickWindow*>(engine.rootObjects().first());

    constexpr int warmUp = 3;
    constexpr int updates = 20;
    std::clock_t began = 0;
    int frame = 0;
    const auto grow = [&] {
        if (frame == warmUp)
            began = std::clock();
        if (frame++ < warmUp + updates) {
            window->setProperty("text", text += QLatin1StringView{" word"});
            return;
        }
        QTextStream{stdout} << 1000.0 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / updates
                            << '\n';
        QGuiApplication::exit();
    };
    QObject::connect(window, &QQuickWindow::frameSwapped, window, grow, Qt::QueuedConnection);
    return QGuiApplication::exec();
}
