#include "broker/web/page/results.h"

#include "broker/web/page/prose.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QUrlQuery>

namespace cere::page {
namespace {

QJsonObject resultOf(const Node& title, const QString& url, const Node& snippet) {
    return {{"title", title.line()}, {"url", url}, {"content", snippet.line()}};
}

QJsonArray fromDuckDuckGo(const Node& root) {
    QJsonArray results;
    for (const auto& result : root.all(byClass("web-result"_L1))) {
        const auto link = result.first(byTag(GUMBO_TAG_H2)).first(byTag(GUMBO_TAG_A));
        auto target = link["href"];
        // Its own links wrap the real one. Those that wrap none are advertisements.
        if (const QUrl url{target}; url.host().isEmpty() || url.host() == "duckduckgo.com"_L1)
            target = QUrlQuery{url}.queryItemValue(u"uddg"_s, QUrl::FullyDecoded);
        if (!result.hasClass("result--ad"_L1) && !target.contains("//duckduckgo.com/y.js"_L1))
            results.append(resultOf(link, target, result.first(byClass("result__snippet"_L1))));
    }
    return results;
}

QJsonArray fromBrave(const Node& root) {
    const auto isSnippet = [](const Node& node) {
        return node.hasClass("content"_L1) || node.hasClass("snippet-description"_L1);
    };
    QJsonArray results;
    for (const auto& result : root.all([](const Node& node) { return node["data-type"] == "web"_L1; })) {
        results.append(resultOf(result.first(byClass("title"_L1)), result.first(byTag(GUMBO_TAG_A))["href"],
                                result.first(isSnippet)));
    }
    return results;
}

QJsonArray fromMojeek(const Node& root) {
    QJsonArray results;
    for (const auto& result : root.first(byClass("results-standard"_L1)).all(byTag(GUMBO_TAG_LI))) {
        const auto link = result.first(byTag(GUMBO_TAG_H2)).first(byTag(GUMBO_TAG_A));
        results.append(resultOf(link, link["href"], result.first(byClass("s"_L1))));
    }
    return results;
}

} // namespace

QJsonObject resultsOf(const QString& engine, const Node& root) {
    static const QRegularExpression none{uR"(^No (results|pages found))"_s,
                                         QRegularExpression::MultilineOption};
    const auto results = engine == "duckduckgo"_L1 ? fromDuckDuckGo(root)
                         : engine == "brave"_L1    ? fromBrave(root)
                                                   : fromMojeek(root);
    return {{"results", results}, {"none", proseOf(root).contains(none)}};
}

bool hasChallenge(const Node& root) {
    static const QRegularExpression sign{u"captcha|challenge-form|cf-turnstile|altcha|anomaly-modal"_s,
                                         QRegularExpression::CaseInsensitiveOption};
    static const QRegularExpression title{uR"(^(captcha|just a moment)|captcha( - .*)?$)"_s,
                                          QRegularExpression::CaseInsensitiveOption};
    return static_cast<bool>(root.first([](const Node& node) {
        return node.tag() == GUMBO_TAG_TITLE ? node.line().contains(title)
                                             : node.isAny({GUMBO_TAG_FORM, GUMBO_TAG_DIV}) &&
                                                   QString{node["id"] + u' ' + node["class"]}.contains(sign);
    }));
}

} // namespace cere::page
