#include "protocol/apisettings.h"

#include "base/serveraddress.h"

#include <QRegularExpression>

namespace cere::settings {
namespace {

constexpr int lmStudioPort = 1234;

/// People paste the address of an endpoint as often as the API's own.
Result<QUrl> parseApiAddress(QString typed) {
    // A public name with no scheme must not get a key in the clear.
    static const QRegularExpression publicName{
        uR"(^[\s"']*((?:[\w-]+\.)+(?!(?:local|lan|localhost)\b)[a-z]{2,}(?::8?443)?)(?=/|[\s"']*$))"_s,
        QRegularExpression::CaseInsensitiveOption};
    static const QRegularExpression endpoint{
        uR"(/(api/(chat|generate|tags)|(chat/)?completions|responses|messages|models(/[^/]+:\w+)?)$)"_s};
    auto url = parseServerAddress(typed.replace(publicName, uR"(https://\1)"_s), lmStudioPort);
    if (!url)
        return url;
    if (!url->userInfo().isEmpty())
        return fail(ErrorCode::InvalidParams, u"expected an address with no password; save a key instead"_s);
    url->setPath(url->path().remove(endpoint));
    return url;
}

/// For an API whose own clients add the version to the address that they are given.
Result<QString> withVersion(const QString& typed, const QString& version) {
    static const QRegularExpression versioned{uR"(/v\d\w*$)"_s};
    const auto url = parseApiAddress(typed);
    if (!url)
        return fail(url.error());
    return (url->path().contains(versioned) ? *url : withPath(*url, version)).toString();
}

} // namespace

Result<QString> tidyOpenAiAddress(const QString& typed) {
    auto url = parseApiAddress(typed);
    if (!url)
        return fail(url.error());
    if (url->host() == "openrouter.ai"_L1)
        url->setPath(u"/api/v1"_s);
    else if (url->path().isEmpty())
        url->setPath(u"/v1"_s);
    return url->toString();
}

Result<QString> tidyAnthropicAddress(const QString& typed) {
    return withVersion(typed, u"/v1"_s);
}

Result<QString> tidyGoogleAddress(const QString& typed) {
    return withVersion(typed, u"/v1beta"_s);
}

} // namespace cere::settings
