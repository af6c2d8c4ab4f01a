#include "base/serveraddress.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace cere {

Result<QUrl> parseServerAddress(const QString& typed, int defaultPort) {
    static const QRegularExpression padding{uR"(^[\s"']+|[\s"'/]+$)"_s};
    auto text = QString{typed}.remove(padding);
    const bool hasScheme = typed.contains("://"_L1);
    if (!hasScheme) {
        if (QHostAddress{text}.protocol() == QAbstractSocket::IPv6Protocol)
            text = u'[' + text + u']';
        text.prepend(text.startsWith(u':') ? "http://127.0.0.1"_L1 : "http://"_L1);
    }

    QUrl url{text, QUrl::StrictMode};
    const bool isWeb = url.scheme() == "http"_L1 || url.scheme() == "https"_L1;
    if (!url.isValid() || !isWeb || url.host().isEmpty() || url.hasQuery() || url.hasFragment()) {
        return fail(ErrorCode::InvalidParams,
                    u"expected an HTTP or HTTPS address, such as http://127.0.0.1:%1"_s.arg(defaultPort));
    }
    if (!hasScheme && url.port() < 0)
        url.setPort(defaultPort);
    if (url.host() == "0.0.0.0"_L1)
        url.setHost(u"127.0.0.1"_s);
    else if (url.host() == "::"_L1)
        url.setHost(u"::1"_s);
    return url;
}

QUrl withPath(QUrl base, const QString& path) {
    base.setPath(base.path() + path);
    return base;
}

QString displayAddress(const QUrl& url) {
    return url.toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
}

bool isLoopback(const QUrl& url) {
    return url.host() == "localhost"_L1 || QHostAddress{url.host()}.isLoopback();
}

} // namespace cere
