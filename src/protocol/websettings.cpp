#include "protocol/websettings.h"

#include "base/serveraddress.h"

namespace cere::settings {

std::optional<WebEngine> webEngineNamed(const QString& name) {
    const auto* known = std::ranges::find_if(
        webEngineNames, [&](QLatin1StringView each) { return name.compare(each, Qt::CaseInsensitive) == 0; });
    if (known == webEngineNames.end())
        return std::nullopt;
    return static_cast<WebEngine>(known - webEngineNames.begin());
}

Result<QString> tidyWebEngine(const QString& typed) {
    if (webEngineNamed(typed))
        return typed.toLower();
    return fail(ErrorCode::InvalidParams, u"expected automatic, duckduckgo, brave, mojeek or searxng"_s);
}

Result<QString> tidySearxngAddress(const QString& typed) {
    // People paste the address of a search that they have just made.
    auto url = parseServerAddress(typed.section(u'?', 0, 0), 8888);
    if (!url)
        return fail(url.error());
    if (constexpr auto endpoint = "/search"_L1; url->path().endsWith(endpoint))
        url->setPath(url->path().chopped(endpoint.size()));
    return url->toString();
}

Result<QString> tidyLocalSite(const QString& typed) {
    const auto url = parseServerAddress(typed, 80);
    if (!url || !url->path().isEmpty() || !url->userInfo().isEmpty())
        return fail(ErrorCode::InvalidParams,
                    u"expected a site with no path, such as http://localhost:8000"_s);
    return originOf(*url);
}

QString originOf(const QUrl& url) {
    QUrl origin;
    origin.setScheme(url.scheme());
    origin.setHost(url.host());
    origin.setPort(url.port(url.scheme() == "https"_L1 ? 443 : 80));
    return origin.toString();
}

} // namespace cere::settings
