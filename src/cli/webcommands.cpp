#include "cli/command.h"
#include "cli/console.h"
#include "protocol/web.h"

namespace cere::cli {
namespace {

Outcome readWebPage(Invocation* invocation) {
    const auto page =
        co_await invocation->broker().callPatiently(protocol::readWeb, {.url = {invocation->word(1)}});
    if (!page)
        co_return fail(page.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*page));
        co_return {};
    }
    console::printLine(u"Untrusted text from %1"_s.arg(page->url));
    console::printLine(page->title.isEmpty() ? QString{} : page->title + u'\n');
    console::printLine(page->text);
    if (page->cut)
        console::remark(u"The page is longer than Cere reads."_s);
    co_return {};
}

Outcome searchTheWeb(Invocation* invocation) {
    const auto query = invocation->words().sliced(1).join(u' ');
    const auto search = co_await invocation->broker().callPatiently(protocol::searchWeb, {.query = {query}});
    if (!search)
        co_return fail(search.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*search));
        co_return {};
    }
    std::ranges::for_each(search->fallbacks, console::remark);
    console::printLine((search->results.isEmpty() ? u"%1 found nothing."_s : u"Untrusted results from %1"_s)
                           .arg(search->engine));
    for (const auto& [title, url, snippet] : search->results)
        console::printLine(u"\n%1\n%2\n%3"_s.arg(title, url, snippet));
    co_return {};
}

Outcome useWeb(Invocation* invocation) {
    const auto action = invocation->word(0).toLower();
    const bool reads = action == "read"_L1 && invocation->words().size() == 2;
    if (!reads && action != "search"_L1)
        co_return fail(ErrorCode::InvalidParams, u"Use `cere web read URL` or `cere web search QUERY`."_s);
    if (const auto connected = co_await invocation->broker().connectOrStart(); !connected)
        co_return connected;
    co_return co_await (reads ? readWebPage : searchTheWeb)(invocation);
}

} // namespace

QList<Command> webCommands() {
    return {{.name = u"web"_s,
             .arguments = u"read URL | search QUERY"_s,
             .summary = u"Read a public page, or search, as a model would."_s,
             .details = u"Both need `cere config set web.enabled true`."_s,
             .minWords = 2,
             .maxWords = anyNumber,
             .run = useWeb}};
}

} // namespace cere::cli
