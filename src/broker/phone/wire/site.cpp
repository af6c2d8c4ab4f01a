#include "broker/phone/wire/site.h"

namespace cere::phone {
namespace {

QByteArray mimeOf(const QString& name) {
    static const QHash<QString, QByteArray> types{{u"html"_s, "text/html; charset=utf-8"},
                                                  {u"css"_s, "text/css; charset=utf-8"},
                                                  {u"js"_s, "text/javascript; charset=utf-8"},
                                                  {u"json"_s, "application/json"},
                                                  {u"webmanifest"_s, "application/manifest+json"},
                                                  {u"svg"_s, "image/svg+xml"},
                                                  {u"png"_s, "image/png"},
                                                  {u"crt"_s, "application/x-x509-ca-cert"}};
    return types.value(name.section(u'.', -1), "application/octet-stream");
}

QByteArray response(const QByteArray& status, const QByteArray& headers = {}, const QByteArray& body = {}) {
    return "HTTP/1.1 " + status + "\r\n" + headers + "Content-Length: " + QByteArray::number(body.size()) +
           "\r\n\r\n" + body;
}

QByteArray originAsked(const RequestHead& request) {
    return "https://" + request.headers.value("host").toLower();
}

} // namespace

Site::Site(const WireSetup& setup) {
    for (const auto& host : setup.hosts())
        m_origins.append(setup.originOf(host).toLatin1());
}

bool Site::admitsSocket(const RequestHead& request) const {
    const auto origin = originAsked(request);
    return request.path == "/socket" && m_origins.contains(origin) &&
           request.headers.value("origin") == origin;
}

std::optional<QByteArray> Site::contentOf(const QString& name) const {
    static const auto app = QDir{u":/app"_s}.entryList();
    if (m_published.contains(name))
        return m_published[name];
    if (name == "files.json"_L1)
        return QJsonDocument{QJsonArray::fromStringList(app + m_published.keys())}.toJson(
            QJsonDocument::Compact);
    QFile file{":/app/"_L1 + name};
    return app.contains(name) && file.open(QIODevice::ReadOnly) ? std::optional{file.readAll()}
                                                                : std::nullopt;
}

QByteArray Site::responseTo(const RequestHead& request) const {
    // Another name means that a page elsewhere has pointed it at this address.
    if (!m_origins.contains(originAsked(request)) || request.headers.contains("upgrade"))
        return response("403 Forbidden");
    const auto name = request.path == "/" ? u"index.html"_s : QString::fromLatin1(request.path.sliced(1));
    const auto content = contentOf(name);
    if (!content)
        return response("404 Not Found");
    // Safari does not count WebSockets under 'self'.
    const QByteArray policy =
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; frame-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; connect-src 'self' wss://" +
        request.headers["host"];
    return response("200 OK",
                    "Content-Type: " + mimeOf(name) + "\r\nContent-Security-Policy: " + policy +
                        "\r\nX-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer"
                        "\r\nCross-Origin-Resource-Policy: same-origin\r\nCache-Control: no-cache\r\n",
                    *content);
}

} // namespace cere::phone
