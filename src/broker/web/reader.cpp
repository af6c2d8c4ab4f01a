#include "broker/web/reader.h"

#include "base/text.h"
#include "broker/web/addresses.h"
#include "broker/web/extraction.h"
#include "protocol/websettings.h"

#include <QStringDecoder>

namespace cere::web {
namespace {

constexpr auto readingTime = 20s;
constexpr int redirectLimit = 5;
constexpr qsizetype textLimit = 200'000;
/// A page with a CAPTCHA and more text than this merely has a guarded form on it.
constexpr qsizetype challengeLength = 600;

Task<Result<protocol::WebPage>> pageOf(QUrl url, Response response, std::stop_token stop) {
    const auto refuse = [&](const QString& what) {
        return fail(ErrorCode::Unavailable, u"%1 %2."_s.arg(url.host(), what));
    };
    if (response.status / 100 != 2)
        co_return refuse(u"answered with HTTP %1"_s.arg(response.status));
    if (!response.isText())
        co_return refuse(
            u"sent %1, and only HTML and text are read"_s.arg(visibleText(response.type.left(80))));
    const auto parsed = co_await extract(response.isHtml() ? u"html"_s : u"text"_s, response, stop);
    if (!parsed)
        co_return fail(parsed.error());
    const auto whole = (*parsed)["text"_L1].toString();
    const auto text = visibleText(text::elided(whole, textLimit)).trimmed();
    if ((*parsed)["challenge"_L1].toBool() && text.size() < challengeLength)
        co_return refuse(u"answered with a CAPTCHA"_s);
    if (text.isEmpty())
        co_return refuse(u"sent a page with no text. It may need JavaScript"_s);
    co_return protocol::WebPage{
        .url = url.toString(QUrl::FullyEncoded),
        .title = visibleText(text::elided((*parsed)["title"_L1].toString(), 200)).simplified(),
        .text = text,
        .cut = response.cut || whole.size() > textLimit};
}

} // namespace

Task<Result<protocol::WebPage>> readPage(QString address, QStringList localSites, std::stop_token stop) {
    const QDeadlineTimer deadline{readingTime};
    for (int redirects = 0; redirects <= redirectLimit; ++redirects) {
        const auto url = pageAddress(address);
        if (!url)
            co_return fail(url.error());
        const Download request{
            .url = *url, .mayBeLocal = localSites.contains(settings::originOf(*url)), .deadline = deadline};
        const auto response = co_await download(request, stop);
        if (!response)
            co_return fail(response.error());
        if (response->redirect.isEmpty())
            co_return co_await pageOf(*url, *response, stop);
        address = response->redirect.toString(QUrl::FullyEncoded);
    }
    co_return fail(ErrorCode::Unavailable, u"The page redirects more than %1 times."_s.arg(redirectLimit));
}

} // namespace cere::web
