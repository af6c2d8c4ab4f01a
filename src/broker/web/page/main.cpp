// cere-page html|text|ENGINE CHARSET: turns the page on standard input into JSON, for the broker.

#include "base/json.h"
#include "broker/web/page/prose.h"
#include "broker/web/page/results.h"

#include <QFile>
#include <QStringDecoder>

#include <sys/prctl.h>
#include <sys/resource.h>

namespace cere::page {
namespace {

/// A page can nest or misnest so that parsing takes for ever. Then this program ends, and leaves no core.
void limitSelf() {
    const auto limit = [](auto resource, rlim_t most) {
        const rlimit both{.rlim_cur = most, .rlim_max = most};
        ::setrlimit(resource, &both);
    };
    limit(RLIMIT_CPU, 3);
#ifndef CERE_SANITIZED // A sanitizer has mapped terabytes by now.
    limit(RLIMIT_DATA, rlim_t{768} << 20U);
#endif
    ::prctl(PR_SET_DUMPABLE, 0);
}

QString decoded(const QByteArray& bytes, const char* charset, bool isHtml) {
    QStringDecoder decoder{*charset == 0 ? "unstated" : charset};
    if (!decoder.isValid() && isHtml)
        decoder = QStringDecoder::decoderForHtml(bytes);
    return decoder.isValid() ? decoder(bytes) : QString::fromUtf8(bytes);
}

QJsonObject describe(const QString& what, const QString& text) {
    if (what == "text"_L1)
        return {{"text", text}};
    const auto html = text.toUtf8();
    auto options = kGumboDefaultOptions;
    options.max_errors = 0;
    // The tree is left for the program's end to free.
    const Node root{gumbo_parse_with_options(&options, html.constData(), html.size())->root};
    auto answer =
        what == "html"_L1
            ? QJsonObject{{"title", root.first(byTag(GUMBO_TAG_HEAD)).first(byTag(GUMBO_TAG_TITLE)).line()},
                          {"text", proseOf(root)}}
            : resultsOf(what, root);
    answer.insert("challenge"_L1, hasChallenge(root));
    return answer;
}

} // namespace
} // namespace cere::page

int main(int argc, char** argv) {
    using namespace cere;
    QFile input;
    if (argc != 3 || !input.open(stdin, QIODevice::ReadOnly))
        return 2;
    page::limitSelf();
    const auto what = QString::fromLatin1(argv[1]);
    const auto text = page::decoded(input.readAll(), argv[2], what != "text"_L1);
    std::puts(json::serialise(page::describe(what, text)).constData());
    std::_Exit(std::fflush(stdout) == 0 ? 0 : 1); // Nothing here is worth freeing.
}
