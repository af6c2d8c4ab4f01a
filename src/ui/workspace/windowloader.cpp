#include "ui/workspace/windowloader.h"

#include <QQmlComponent>

namespace cere::ui {

Result<std::unique_ptr<QQuickWindow>> WindowLoader::load(const QString& name, const QVariantMap& properties) {
    if (!m_engine) {
        // Flat colour and text need no GPU. A GL driver would cost more memory than all the rest of Cere.
        QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
        m_engine = std::make_unique<QQmlEngine>();
        m_engine->addImportPath(u"qrc:/qt/qml"_s);
    }
    QQmlComponent component{m_engine.get(), QUrl{u"qrc:/qt/qml/Cere/Workspace/%1.qml"_s.arg(name)}};
    std::unique_ptr<QQuickWindow> window{
        qobject_cast<QQuickWindow*>(component.createWithInitialProperties(properties))};
    if (!window)
        return fail(ErrorCode::Unavailable,
                    u"Cere could not load its window: "_s + component.errorString().trimmed());
    if (window->color().alpha() < 255) {
        auto format = window->requestedFormat();
        format.setAlphaBufferSize(8);
        window->setFormat(format);
    }
    return window;
}

} // namespace cere::ui
