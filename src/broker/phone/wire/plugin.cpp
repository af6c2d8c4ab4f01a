#include "broker/phone/wire/plugin.h"

#include "broker/phone/wire/listener.h"
#include "broker/phone/wire/signature.h"

#include <md4c-html.h>
#include <qrencode.h>

namespace cere::phone {

Promise<Result<QString>> WirePlugin::open(const WireSetup& setup, const WireEvents& events) {
    close();
    m_listener = new Listener{setup, events};
    m_listener->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_listener, &QObject::deleteLater);
    m_thread.setObjectName(u"gateway"_s);
    m_thread.start();
    const Promise<Result<QString>> opened;
    post([this, opened](Listener& listener) {
        QMetaObject::invokeMethod(
            this, [opened, outcome = listener.listen()] { opened.resolve(outcome); }, Qt::QueuedConnection);
    });
    return opened;
}

void WirePlugin::close() {
    post([this](Listener&) { m_thread.quit(); }); // After all that was posted before.
    m_thread.wait();
    m_listener = nullptr;
}

void WirePlugin::post(std::function<void(Listener&)> job) {
    if (m_listener != nullptr)
        QMetaObject::invokeMethod(
            m_listener, [listener = m_listener, job = std::move(job)] { job(*listener); },
            Qt::QueuedConnection);
}

void WirePlugin::postTo(qint64 link, std::function<void(Connection&)> job) {
    post([link, job = std::move(job)](const Listener& listener) {
        if (auto* connection = listener.connection(link))
            job(*connection);
    });
}

void WirePlugin::send(qint64 link, const QByteArray& message) {
    postTo(link, [message](Connection& connection) { connection.send(message); });
}

void WirePlugin::trust(qint64 link) {
    postTo(link, &Connection::trust);
}

void WirePlugin::drop(qint64 link) {
    postTo(link, &Connection::end);
}

void WirePlugin::publish(const QString& name, const QByteArray& content) {
    post([name, content](Listener& listener) { listener.site().publish(name, content); });
}

bool WirePlugin::verifies(const QString& key, const QByteArray& message, const QString& signature) const {
    return isSignedBy(QByteArray::fromBase64(key.toLatin1()), message,
                      QByteArray::fromBase64(signature.toLatin1()));
}

QStringList WirePlugin::qrCode(const QString& text) const {
    const std::unique_ptr<QRcode, decltype(&QRcode_free)> code{
        QRcode_encodeString8bit(text.toUtf8().constData(), 0, QR_ECLEVEL_L), QRcode_free};
    QStringList rows;
    for (int y = 0; code && y < code->width; ++y) {
        auto& row = rows.emplace_back();
        for (int x = 0; x < code->width; ++x)
            row += (code->data[(y * code->width) + x] & 1) != 0 ? u'#' : u' ';
    }
    return rows;
}

QString WirePlugin::html(const QString& markdown) const {
    const auto source = markdown.toUtf8();
    QByteArray made;
    const auto collect = [](const MD_CHAR* text, MD_SIZE size, void* into) {
        static_cast<QByteArray*>(into)->append(text, size);
    };
    md_html(source.constData(), static_cast<MD_SIZE>(source.size()), collect, &made,
            MD_DIALECT_GITHUB | MD_FLAG_NOHTML, 0);
    return QString::fromUtf8(made);
}

} // namespace cere::phone
