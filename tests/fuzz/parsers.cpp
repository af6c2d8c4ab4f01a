// libFuzzer over every parser that is a plain function. CERE_FUZZ names one; without it, this lists their
// names and examples as JSON. Those that live behind a process or a socket are in test_damage.py.

#include "avatars/pack.h"
#include "avatars/petlayout.h"
#include "base/http/retry.h"
#include "base/linesplitter.h"
#include "base/serveraddress.h"
#include "base/text.h"
#include "broker/conversations/searchwords.h"
#include "broker/desktop/desktopentries.h"
#include "broker/keys/keytext.h"
#include "broker/memory/search/query.h"
#include "broker/memory/search/words.h"
#include "broker/phone/wire/requesthead.h"
#include "broker/planner/calculator.h"
#include "broker/providers/agents/diff.h"
#include "broker/providers/agents/elicitation.h"
#include "broker/providers/models/eventstream.h"
#include "broker/providers/models/thinkfilter.h"
#include "broker/telemetry/ignorerules.h"
#include "broker/telemetry/redaction.h"
#include "broker/voice/text/narration.h"
#include "broker/web/addresses.h"
#include "protocol/citations.h"
#include "protocol/commandline.h"
#include "protocol/forms.h"
#include "protocol/rpc/frames.h"
#include "protocol/timers.h"
#include "ui/avatars/loading/plainsvg.h"
#include "ui/markdown/document.h"
#include "ui/markdown/highlighter.h"
#include "ui/markdown/links.h"
#include "ui/mood/tone.h"

#include <iostream>
#include <source_location>

using namespace cere;

namespace {

void expect(bool holds, std::source_location where = std::source_location::current()) {
    if (!holds)
        qFatal("Broken at line %u", where.line());
}

/// The fuzzer's bytes, in the shapes that parsers take.
struct Input {
    QByteArray bytes;
    QString text = QString::fromUtf8(bytes);
    /// For a parser with two arguments: the first line, and the rest.
    QString head = text.section(u'\n', 0, 0);
    QString rest = text.section(u'\n', 1);

    QJsonObject object() const { return QJsonDocument::fromJson(bytes).object(); }
    /// The text as a stream might bring it.
    QStringList pieces() const {
        const auto size = 1 + (bytes.size() % 23);
        QStringList cut;
        for (qsizetype at = 0; at < text.size(); at += cut.last().size()) {
            const bool splitsPair = at + size < text.size() && text[at + size].isLowSurrogate();
            cut.append(text.mid(at, splitsPair ? size + 1 : size));
        }
        return cut;
    }
};

void expectOrdered(const QList<ui::markdown::Span>& spans, qsizetype length) {
    qsizetype reached = 0;
    for (const auto& span : spans) {
        expect(span.start >= reached && span.length >= 0);
        reached = span.start + span.length;
    }
    expect(reached <= length);
}

void events(const Input& input) {
    LineSplitter lines{200};
    EventStream stream{400};
    const auto drain = [&] {
        while (const auto line = lines.next()) {
            expect(line->bytes.size() <= 200 && !line->bytes.contains('\n'));
            std::ignore = stream.read(line->bytes);
        }
    };
    for (const auto& piece : input.pieces()) {
        lines.append(piece.toUtf8());
        drain();
    }
    lines.finish();
    drain();
    std::ignore = stream.finish();
}

void thoughts(const Input& input) {
    const auto answerTo = [](const QStringList& pieces) {
        ThinkFilter filter;
        QString answer;
        for (const auto& piece : pieces)
            answer += filter.feed(piece);
        return answer + filter.finish(true);
    };
    expect(answerTo(input.pieces()) == answerTo({input.text}));
}

void markdown(const Input& input) {
    ui::markdown::Document whole;
    ui::markdown::Document streamed;
    whole.update(input.text + u'\n');
    streamed.update(input.text.first(input.text.size() / 2));
    streamed.update(input.text + u'\n');
    expect(whole.blocks() == streamed.blocks());
    for (const auto& block : whole.blocks())
        expectOrdered(block.spans, block.text.size());
}

void speech(const Input& input) {
    voice::Narration narration;
    const auto drain = [&] {
        while (narration.hasPhrase())
            expect(!narration.takePhrase().contains(u'\n'));
    };
    for (const auto& piece : input.pieces()) {
        narration.append(piece);
        drain();
    }
    narration.finish();
    drain();
    expect(narration.isOver());
}

void form(const Input& input) {
    const auto fields = input.object();
    const auto request = requestFor({.mode = fields["mode"].toString(),
                                     .schema = fields["schema"].toObject(),
                                     .url = fields["url"].toString()});
    for (const auto& question : request ? request->questions : QList<protocol::Question>{})
        std::ignore = forms::checkAnswer(question, fields["answer"].toString().split(u','));
}

void frame(const Input& input) {
    const auto outcome = rpc::outcomeOf(json::parse(input.bytes).value_or(QJsonValue{}).toObject());
    if (const auto read = json::read<protocol::Approval>(outcome.value_or(QJsonValue{}), "result"))
        expect(json::read<protocol::Approval>(json::write(*read), "result").has_value());
}

void words(const Input& input) {
    std::ignore = memory::Query::parse(input.text, QDate{2027, 1, 2});
    memory::forEachWord(input.bytes.toStdString(),
                        [](const memory::Word& word) { expect(!word.text.empty()); });
    expect(!searchwords::in(searchwords::folded(input.text)).contains(QString{}));
}

void plainText(const Input& input) {
    expect(!text::revealHidden(input.text).contains(u'\x1b'));
    expect(!text::withoutControls(input.text).contains(u'\x1b'));
    expect(text::elided(input.text, 9).size() <= 9 && text::elided(input.text, 9).isValidUtf16());
    expect(text::abridged(input.text, 60).isValidUtf16());
    expect(citations::hidden(input.text).size() <= input.text.size());
    std::ignore = citations::idsIn(input.text);
    std::ignore = diffLines(input.head, input.rest);
}

void addresses(const Input& input) {
    if (const auto server = parseServerAddress(input.text, 80))
        expect(server->isValid() && server->scheme().startsWith("http"));
    if (const auto page = web::pageAddress(input.text))
        expect(page->scheme().startsWith("http") && page->userInfo().isEmpty());
    std::ignore = ui::markdown::destinationOf(input.text, "/project");
    if (const auto path = avatars::containedPath(input.text))
        expect(!path->startsWith(u'/') && !path->split(u'/').contains(".."));
}

void petLayout(const Input& input) {
    const QSize sheet{1536, 1872};
    const auto layout = avatars::layOutPet(input.object(), sheet);
    for (const auto& animation : layout ? layout->animations.values() : QList<avatars::Animation>{}) {
        for (const auto& each : animation.frames)
            expect(QRect{{}, sheet}.contains(layout->areaOf(each.cell)) && each.time.count() > 0);
    }
}

struct Parser {
    const char* name;
    void (*feed)(const Input&);
    QStringList examples;
};

QList<Parser> parsers() {
    const QString reply = "# Title\n\nThanks! I'm *not* **sure**, see [a](https://a.example/b) and ![c][d]. "
                          "`x` &amp; <b>é漢🙂\n\n"
                          "> - [x] one\n>   2. two\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n```cpp\nint a = "
                          "1;\n```\n\n[d]: src/a.cpp:12\n";
    return {
        {"events", events, {": note\r\nevent: a\ndata: {\"a\":\ndata: 1}\n\ndata: [DONE]\n\n", "{\"error\": 1}"}},
        {"thoughts", thoughts, {" <think>a</think> b", "<thinking>a</thinking>"}},
        {"markdown", markdown, {reply, reply.repeated(20)}},
        {"speech", speech, {reply, "Dr. No left at 3.5 p.m. It's in ~/a/b.txt, commit 1a2b3c4d. [evidence:ab12]"}},
        {"tone", [](const Input& in) { std::ignore = std::pair{ui::tone::ofReply(in.text), ui::tone::ofRequest(in.text)}; },
         {reply, "Oh wow, that's great, but I'm worried it isn't safe?!"}},
        {"code", [](const Input& in) { expectOrdered(ui::markdown::highlight(in.rest, in.head), in.rest.size()); },
         {"cpp\n#include <a>\nint f(){/*a*/return \"\\\"\"+0x1;}//", "python\n'a' # b", "sh\necho \"$a\" 'b'",
          "diff\n@@ -1 +1 @@\n-a\n+b", "html\n<a b=\"c\"><!-- d -->", "yaml\na: [1]", "js\n`a`", "rust\n&'a b"}},
        {"form", form,
         {R"({"mode":"form","answer":"1,b","schema":{"type":"object","required":["a"],"properties":{
              "a":{"type":"integer","minimum":1,"maximum":9,"default":2},"b":{"type":"string","format":"date"},
              "c":{"type":"array","minItems":1,"items":{"enum":["1","b"]}},"d":{"type":"boolean"},
              "e":{"type":"string","oneOf":[{"const":"b","title":"B"}]},"f":{"type":"number"}}}})",
          R"({"mode":"url","url":"https://a.example/"})"}},
        {"frame", frame,
         {json::serialise(QJsonObject{{"result", json::write(protocol::Approval{.questions = {{.options = {{}}, .min = 1}}})}}),
          R"({"error":{"code":-32602,"message":"a"}})"}},
        {"words", words, {"When did we set max_retries in src/a.cpp v1.2, on 3 March 2026 or last week? 漢字 é"}},
        {"text", plainText, {"a\u202e\x1b[0m🙂 [evidence:ab12cd34]\nb [evid"}},
        {"addresses", addresses, {"https://a:b@c.example:8/d?e#f", "[::1]:11434", "./src/a.cpp#L12", "mailto:a@b.example"}},
        {"pet", petLayout,
         {R"({"frame":{"width":192,"height":208,"columns":8,"rows":9},"spriteVersionNumber":1,
              "animations":{"idle":{"frames":[0,1],"fps":8,"loop":false,"fallback":"idle"}}})"}},
        {"svg",
         [](const Input& in) {
             if (const auto plain = ui::plainSvg(in.bytes))
                 expect(!plain->contains("<image") && !plain->contains("<script"));
         },
         {R"svg(<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><title>a</title><defs>
             <linearGradient id="a"><stop offset="0"/></linearGradient></defs><g id="b" style="fill:url(#a)">
             <path d="M0 0h9z"/></g></svg>)svg"}},
        {"calculator", [](const Input& in) { std::ignore = planner::calculate(in.text); },
         {"2 * (3 + 4) ^ -2 % 5", "sqrt(1,000.5e2) / pi", "5 km to miles", "20% of 0x10", "-40 °F in C"}},
        {"duration",
         [](const Input& in) {
             const auto seconds = protocol::parseDuration(in.text).value_or(1);
             expect(seconds >= 1 && seconds <= protocol::longestTimer);
             std::ignore = protocol::parseTimer(in.text.split(u' '));
             const auto delay = http::retryDelay({.status = 429, .retryAfter = in.bytes}, 0, 0, QDateTime::fromSecsSinceEpoch(0));
             expect(!delay || (*delay >= 0s && *delay <= 60s));
         },
         {"1h 30m tea", "4:30", "1.5 hours", "25", "Thu, 01 Jan 1970 00:00:30 GMT"}},
        {"command", [](const Input& in) { std::ignore = splitCommandLine(in.text); }, {R"(~/a "b $HOME" 'c' d\ e ${LANG})"}},
        {"key",
         [](const Input& in) {
             if (const auto key = tidyKey(in.head))
                 expect(!key->contains(u' ') && withoutKey(in.rest, *key).isValidUtf16());
         },
         {"export A_KEY='sk-0123456789'\nbad key sk-0123456", "Authorization: Bearer sk-1"}},
        {"secrets", [](const Input& in) { expect(!telemetry::redacted(in.text).contains(u'\x1b')); },
         {"TOKEN=a curl -u a:b -H 'Authorization: Bearer c' https://d:e@f.example --password g \x1b[1m\x1b]0;h\a"}},
        {"ignore",
         [](const Input& in) {
             std::ignore = telemetry::IgnoreRules{"/p", in.rest.toUtf8()}.ignores("/p/" + in.head.toUtf8(), true);
         },
         {"a/b.o\n# c\n*.o\n!/a/**/[b-c]?\\ \nd/\n[[:alpha:]]\n"}},
        {"entry", [](const Input& in) { std::ignore = desktop::parseDesktopEntry(in.bytes, {.locales = {"de"}, .desktops = {"X"}}); },
         {"[Desktop Entry]\nType=Application\nName=A\\s\nName[de]=B\nExec=a %U\nKeywords=a\\;b;c\nOnlyShowIn=X;\n[B]\n"}},
        {"http", [](const Input& in) { std::ignore = phone::RequestHead::parse(in.bytes); },
         {"GET /a?b HTTP/1.1\r\nHost: c\r\nOrigin: https://c"}},
    };
}

const Parser& chosen() {
    static const auto all = parsers();
    const auto found =
        std::ranges::find_if(all, [](const Parser& each) { return qgetenv("CERE_FUZZ") == each.name; });
    if (found != all.end())
        return *found;
    QJsonObject listed;
    for (const auto& parser : all)
        listed[parser.name] = QJsonArray::fromStringList(parser.examples);
    std::cout << json::serialise(listed).constData() << std::flush;
    std::_Exit(0);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const auto feed = chosen().feed;
    feed({.bytes = QByteArray{data, static_cast<qsizetype>(size)}});
    return 0;
}
