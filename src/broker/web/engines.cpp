#include "broker/web/engines.h"

#include "base/serveraddress.h"
#include "base/text.h"
#include "broker/web/addresses.h"
#include "broker/web/extraction.h"

namespace cere::web {
namespace {

using settings::WebEngine;
using Results = QList<protocol::WebResult>;

constexpr auto engineTime = 10s;
constexpr qsizetype resultLimit = 8;
constexpr qsizetype resultAddressLimit = 1000;

QString engineName(WebEngine engine) {
    return settings::webEngineNames.at(std::to_underlying(engine));
}

Download requestTo(WebEngine engine, const QString& query, const QUrl& searxng) {
    Download request{.deadline = QDeadlineTimer{engineTime}};
    const auto mirror = qEnvironmentVariable("CERE_SEARCH_MIRROR");
    request.mayBeLocal = engine == WebEngine::Searxng || !mirror.isEmpty();
    if (engine == WebEngine::Searxng)
        request.url = withPath(searxng, u"/search"_s);
    else if (!mirror.isEmpty())
        request.url = withPath(QUrl{mirror}, u'/' + engineName(engine).toLower());
    else
        request.url = engine == WebEngine::DuckDuckGo ? u"https://html.duckduckgo.com/html/"_s
                      : engine == WebEngine::Brave    ? u"https://search.brave.com/search"_s
                                                      : u"https://www.mojeek.com/search"_s;

    const QByteArray fields =
        "q=" + QUrl::toPercentEncoding(query) + (engine == WebEngine::Searxng ? "&format=json" : "");
    if (engine == WebEngine::DuckDuckGo)
        request.form = fields;
    else
        request.url.setQuery(QString::fromLatin1(fields), QUrl::StrictMode);
    return request;
}

/// From SearXNG's form of a result, which `cere-page` uses too.
Results usableResults(const QJsonArray& found) {
    const auto line = [](const QJsonValue& value, qsizetype limit) {
        return visibleText(text::elided(value.toString().simplified(), limit));
    };
    Results results;
    for (const QJsonValue result : found) {
        const auto given = result["url"_L1].toString();
        const auto url = pageAddress(given.contains("://"_L1) ? given : QString{});
        const auto address = url ? url->toString(QUrl::FullyEncoded) : QString{};
        const auto title = line(result["title"_L1], 200);
        if (url && address.size() <= resultAddressLimit && !title.isEmpty() &&
            std::ranges::find(results, address, &protocol::WebResult::url) == results.end())
            results.append({.title = title, .url = address, .snippet = line(result["content"_L1], 400)});
        if (results.size() == resultLimit)
            break;
    }
    return results;
}

QString complaintAbout(WebEngine engine, const Response& response) {
    if (response.status == 429 || (engine == WebEngine::DuckDuckGo && response.status == 202))
        return u"is limiting requests (HTTP %1)"_s.arg(response.status);
    if (engine == WebEngine::Searxng && response.status == 403)
        return u"answered with HTTP 403. Add json to search.formats in its settings.yml"_s;
    if (!response.redirect.isEmpty())
        return u"redirected the query, which Cere does not follow"_s;
    return response.status == 200 ? QString{} : u"answered with HTTP %1"_s.arg(response.status);
}

/// No results are an answer only if the engine says that it has none.
Task<Result<Results>> ask(WebEngine engine, QString query, QUrl searxng, std::stop_token stop) {
    const auto refuse = [&](const QString& what) {
        return fail(ErrorCode::Unavailable, u"%1 %2."_s.arg(engineName(engine), what));
    };
    const auto response = co_await download(requestTo(engine, query, searxng), stop);
    if (!response)
        co_return fail(response.error().code, u"%1: %2"_s.arg(engineName(engine), response.error().message));
    if (const auto complaint = complaintAbout(engine, *response); !complaint.isEmpty())
        co_return refuse(complaint);

    Result<QJsonObject> found;
    if (engine == WebEngine::Searxng)
        found = json::parse(response->body).value_or(QJsonValue{}).toObject();
    else
        found = co_await extract(engineName(engine).toLower(), *response, stop);
    if (!found)
        co_return fail(found.error());
    const auto listed = found->value("results"_L1);
    if (const auto results = usableResults(listed.toArray()); !results.isEmpty())
        co_return results;
    if (found->value("challenge"_L1).toBool())
        co_return refuse(u"answered with a CAPTCHA"_s);
    if (!found->value("unresponsive_engines"_L1).toArray().isEmpty())
        co_return refuse(u"found nothing, and some of its own engines did not answer"_s);
    if (engine == WebEngine::Searxng ? !listed.isArray() : !found->value("none"_L1).toBool())
        co_return refuse(u"sent a page with no results that Cere can read"_s);
    co_return Results{};
}

} // namespace

Task<Result<protocol::WebSearch>> search(QString query, WebEngine engine, QUrl searxng,
                                         std::stop_token stop) {
    if (text::isBlank(query))
        co_return fail(ErrorCode::InvalidParams, u"The query is empty."_s);
    if (engine == WebEngine::Searxng && searxng.isEmpty())
        co_return fail(ErrorCode::Unavailable,
                       u"SearXNG has no address. Give one in Settings, or set web.searxngUrl."_s);
    const auto engines = engine == WebEngine::Automatic
                             ? QList{WebEngine::DuckDuckGo, WebEngine::Brave, WebEngine::Mojeek}
                             : QList{engine};
    QStringList passedOver;
    std::optional<protocol::WebSearch> nothingFound;
    for (const auto each : engines) {
        const auto results = co_await ask(each, query.simplified(), searxng, stop);
        if (stop.stop_requested())
            co_return fail(ErrorCode::Cancelled, u"The search was stopped."_s);
        if (results && !results->isEmpty())
            co_return protocol::WebSearch{
                .engine = engineName(each), .results = *results, .fallbacks = passedOver};
        if (results)
            nothingFound = {.engine = engineName(each)};
        passedOver.append(results ? u"%1 found nothing."_s.arg(engineName(each)) : results.error().message);
    }
    if (!nothingFound)
        co_return fail(ErrorCode::Unavailable, u"The search failed. "_s + passedOver.join(u' '));
    nothingFound->fallbacks = engines.size() > 1 ? passedOver : QStringList{};
    co_return *nothingFound;
}

} // namespace cere::web
