#include "protocol/connectionsettings.h"

#include "base/paths.h"
#include "base/serveraddress.h"

namespace cere::settings {

Result<QString> tidyProgramPath(const QString& typed) {
    const auto path = paths::expandHome(typed);
    if (!path.startsWith(u'/') && path.contains(u'/'))
        return fail(ErrorCode::InvalidParams, u"expected a program's name or its whole path"_s);
    return path;
}

Result<QString> tidyOllamaAddress(const QString& typed) {
    auto url = parseServerAddress(typed, ollamaPort);
    if (!url)
        return fail(url.error());
    // People paste the address of an endpoint, or of the OpenAI-compatible interface, as often as the
    // server's.
    for (const auto suffix : {"/api/chat"_L1, "/api/generate"_L1, "/api/tags"_L1, "/api"_L1, "/v1"_L1}) {
        if (url->path().endsWith(suffix)) {
            url->setPath(url->path().chopped(suffix.size()));
            break;
        }
    }
    return url->toString();
}

Result<QUrl> ollamaServer(const QString& saved) {
    if (!saved.isEmpty())
        return QUrl{saved};
    for (const char* variable : {"CERE_OLLAMA_HOST", "OLLAMA_HOST"}) {
        const auto given = qEnvironmentVariable(variable).trimmed();
        if (given.isEmpty())
            continue;
        const auto address = tidyOllamaAddress(given);
        if (!address)
            return fail(ErrorCode::InvalidParams,
                        u"%1: %2."_s.arg(QLatin1StringView{variable}, address.error().message));
        return QUrl{*address};
    }
    return QUrl{QLatin1StringView{ollamaUrl.spec.placeholder}};
}

} // namespace cere::settings
