#include "seeded.h"

#include "ui/markdown/blocklayout.h"
#include "ui/markdown/document.h"
#include "ui/markdown/highlighter.h"
#include "ui/markdown/links.h"
#include "ui/markdown/parser.h"

#include <QRegularExpression>
#include <QTest>

using namespace cere::ui::markdown;

namespace {

QList<Block> blocksOf(const QString& source) {
    Document document;
    document.update(source);
    return document.blocks();
}

/// The text of the blocks, with the pieces of a long one put together again.
QString joined(const QList<Block>& blocks) {
    QString text;
    for (const auto& block : blocks) {
        const bool repeatsHeader = block.kind == Block::Kind::Table && block.continues();
        if (!text.isEmpty() && block.join != Block::Join::SameLine)
            text += '\n';
        text += block.text.sliced(repeatsHeader ? block.text.indexOf('\n') + 1 : 0);
    }
    return text;
}

QString withoutSpace(QString text) {
    return text.removeIf([](QChar character) { return character.isSpace(); });
}

bool isSubsequence(const QString& part, const QString& whole) {
    qsizetype found = 0;
    for (const auto character : whole)
        found += found < part.size() && part[found] == character ? 1 : 0;
    return found == part.size();
}

QString textOfHtml(QString html) {
    static const QRegularExpression tag{"<[^>]*>"};
    return html.remove(tag)
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&amp;", "&");
}

QStringList replyParts() {
    return {"word ",
            "**bold** ",
            "`code` ",
            "[ref] ",
            "é🙂 ",
            "\n",
            "\n\n",
            "\n\n",
            "\n\n# Title\n",
            "\n\n- item\n",
            "\n  more\n",
            "\n\n1. one\n",
            "\n\n> quote\n",
            "\n\n```py\nx = 1\n\ny = 2\n```\n",
            "\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n\n",
            "\n\n    indented\n\n",
            "\n\n[ref]: https://example.test\n\n"};
}

} // namespace

class MarkdownTest : public QObject {
    Q_OBJECT
private slots:
    void theSpecificationsExamplesLoseNoText() {
        QFile file{qEnvironmentVariable("CERE_TEST_COMMONMARK")};
        if (file.fileName().isEmpty())
            QSKIP("./dev test installs the specification, and names it in CERE_TEST_COMMONMARK.");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QRegularExpression example{R"(^`{32} example\n(.*?)^\.\n(.*?)^`{32}$)",
                                         QRegularExpression::MultilineOption |
                                             QRegularExpression::DotMatchesEverythingOption};
        int count = 0;
        QStringList losses;
        for (const auto& found : example.globalMatch(QString::fromUtf8(file.readAll()).replace(u'→', '\t'))) {
            ++count;
            const auto source = found.captured(1);
            const auto blocks = blocksOf(source);
            QString shown;
            for (const auto& block : blocks)
                shown += withoutSpace(source.contains('<') ? block.label + block.text : block.text);
            auto expected = withoutSpace(textOfHtml(found.captured(2)));
            // Markdown is still read inside HTML, which is text here, and md4c before 0.5 takes `*£*` for
            // emphasis. There, only the letters and digits must all stay.
            if (source.contains('<') || source.contains(u'£'))
                expected.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
            // HTML, dead links and images show more than a browser would.
            const bool showsMore = source.contains('<') || source.contains(']') || source.contains(u'£');
            if (showsMore ? !isSubsequence(expected, shown) : expected != shown)
                losses.append(QString{"%1: %2 | %3"}.arg(count).arg(expected, shown));
            for (const auto& block : blocks) {
                BlockLayout layout;
                layout.layOut(block, 300);
                QCOMPARE(layout.positionAt({0, layout.size().height()}), block.text.size());
            }
        }
        QVERIFY(count > 600);
        QVERIFY2(losses.isEmpty(), qPrintable(losses.join('\n')));
    }

    void htmlIsShownAsText() {
        for (const QString source :
             {"<nods> use vector<int> here", "a <br> b", "<img src=\"x\"> <!-- c -->", "&bogus; 1 < 2"})
            QCOMPARE(joined(parse(source)), source);
        QCOMPARE(joined(parse(u"&lt;b&gt; &copy; &#x1F642;")), "<b> © 🙂");
    }

    void onlyWebMailAndFileAddressesLeadAnywhere() {
        using Kind = Destination::Kind;
        for (const QString dead :
             {"javascript:alert(1)", "ssh://host", "//host/x", "file://host/x", "#top", "data:text/html,x"})
            QCOMPARE(destinationOf(dead, "/p").kind, Kind::None);
        QCOMPARE(joined(parse(u"[run](steam://run/1)")), "run (steam://run/1)");
        QCOMPARE(destinationOf("https://bank.test@evil.test/", {}).target, "https://evil.test/");
        QCOMPARE(destinationOf("src/a.cpp", {}).kind, Kind::None);
        for (const QString address :
             {"a b.cpp:12", "./a%20b.cpp#L12", "/p/a b.cpp:12:4", "file:///p/x/../a%20b.cpp#L12-L20"}) {
            QCOMPARE(destinationOf(address, "/p").target, "/p/a b.cpp");
            QCOMPARE(destinationOf(address, "/p").line, 12);
        }
    }

    void listsKeepTheirMarkersAndDepth() {
        QStringList found;
        for (const auto& block : parse(u"3. a\n   - [x] b\n4. c"))
            found.append(block.marker + QString::number(block.indent));
        QCOMPARE(found, (QStringList{"3.1", "☑2", "4.1"}));
    }

    void segmentsGiveWhatOneParseWouldHoweverTheTextArrives() {
        QRandomGenerator random{1};
        for (int round = 0; round < 40; ++round) {
            // After two blank lines, md4c 0.4.8 ends a list or not by where in its input the item stands.
            const QString source =
                randomText(random, replyParts(), 1500).replace(QRegularExpression{"\n{3,}"}, "\n\n") + '\n';
            Document streamed;
            for (qsizetype length = 0; length < source.size(); length += random.bounded(1, 600))
                streamed.update(source.first(length));
            streamed.update(source);
            QVERIFY(streamed.blocks() == parse(source));
        }
    }

    void anEmojiNearALinesStartDoesNotEndItsItem() {
        const QString source = "- item\n\n" + QString{"  it passed🎉 again\n\n"}.repeated(150);
        Document document;
        document.update(source);
        QVERIFY(document.blocks() == parse(source));
    }

    void aHugeBlockBecomesSmallOnesAndLosesNothing() {
        const auto words = QString{"word🙂 "}.repeated(20'000) + "end";
        const auto code = QString{"x = 1\n\n# note\n```\n"}.repeated(3000) + "end";
        const auto rows = QString{"| 1 | 2 |\n"}.repeated(5000);
        const std::array cases{std::tuple{words, words, Block::Kind::Prose},
                               std::tuple{"````py\n" + code + "\n````\n", code, Block::Kind::Code},
                               std::tuple{"```\n" + words + "\n```\n", words, Block::Kind::Code},
                               std::tuple{"| a | b |\n| --- | --- |\n" + rows,
                                          "a\tb" + QString{"\n1\t2"}.repeated(5000), Block::Kind::Table}};
        for (const auto& [source, text, kind] : cases) {
            const auto blocks = blocksOf(source);
            for (const auto& block : blocks) {
                QVERIFY2(block.kind == kind, qPrintable(source.left(20) + block.text.left(40)));
                QVERIFY(block.text.size() <= blockLength && block.text.isValidUtf16());
            }
            QVERIFY2(joined(blocks) == text, qPrintable(source.left(20)));
        }
    }

    void nestedTextIsParsedInSlicesAndToItsEnd() {
        for (const QString unit : {"> ", "- ", "[", "*a ", "![", "[a](", "`a``", "|", "<", "1. > "}) {
            const QString source = unit.repeated(100'000 / unit.size()) + "\n\nend";
            Document document;
            int slices = 1;
            while (!document.update(source, QDeadlineTimer{0}))
                ++slices;
            QVERIFY(slices > 5);
            QCOMPARE(document.blocks().last().text, "end");
        }
    }

    void spansAreInOrderAndInsideTheirText() {
        const QStringList alphabet{"\"", "'",   "\\", "#",   "//", "/*", "*/",   "\n", " ", "if",
                                   "f(", "1.5", "<",  "```", "**", "[",  "](a)", "|",  "-", ":"};
        const auto isTidy = [](const QList<Span>& spans, qsizetype length) {
            qsizetype end = 0;
            return std::ranges::all_of(spans,
                                       [&](const Span& span) {
                                           return std::exchange(end, span.start + span.length) <= span.start;
                                       }) &&
                   end <= length;
        };
        QRandomGenerator random{2};
        for (int round = 0; round < 2000; ++round) {
            const auto text = randomText(random, alphabet, 25);
            for (const QString language : {"c", "python", "yaml", "html", "diff"})
                QVERIFY(isTidy(highlight(text, language), text.size()));
            for (const auto& block : parse(text))
                QVERIFY(isTidy(block.spans, block.text.size()));
        }
    }

    void codeIsColouredByItsLanguage() {
        const QList<Span> expected{{0, 2, Keyword}, {3, 1, Name}, {5, 3, Quoted}, {11, 4, Muted}};
        QVERIFY(highlight(u"if f('#'): # no", "Python title=x") == expected);
        QVERIFY(highlight(u"if", "unknown").isEmpty());
    }

    void rightToLeftTextStartsAtTheRight() {
        BlockLayout layout;
        layout.layOut(parse(u"שלום עולם").first(), 300);
        QVERIFY(layout.isRightToLeft());
        QCOMPARE(layout.positionAt({299, 5}), 0);
        QCOMPARE(layout.characterAt({5, 5}), -1);
    }

    void aSelectionNeverSplitsAnEmoji() {
        BlockLayout layout;
        layout.layOut(parse(u"👩‍💻").first(), 300);
        for (int x = 0; x < 60; ++x)
            QVERIFY(layout.positionAt({x * 1.0, 5}) % 5 == 0);
    }
};

int main(int argc, char** argv) {
    const QGuiApplication application{argc, argv};
    MarkdownTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "markdown_test.moc"
