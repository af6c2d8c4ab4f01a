#include <QtQuickTest/quicktest.h>

class Setup : public QObject {
    Q_OBJECT
public slots:
    void qmlEngineAvailable(QQmlEngine* engine) { engine->addImportPath(QStringLiteral("qrc:/qt/qml")); }
};

int main(int argc, char** argv) {
    Setup setup;
    return quick_test_main_with_setup(argc, argv, "components", ".", &setup);
}

#include "components_test.moc"
