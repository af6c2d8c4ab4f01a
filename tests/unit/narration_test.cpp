#include "seeded.h"

#include "broker/voice/text/narration.h"

#include <QRegularExpression>
#include <QTest>

using cere::voice::Narration;

namespace {

QStringList drain(Narration& narration) {
    QStringList phrases;
    while (narration.hasPhrase())
        phrases.append(narration.takePhrase());
    return phrases;
}

/// Gives `text` in pieces of up to `longest` characters, and takes each phrase as soon as there is one.
QStringList narrate(const QString& text, QRandomGenerator& random, int longest) {
    Narration narration;
    QStringList phrases;
    for (qsizetype at = 0, size = 0; at < text.size(); at += size) {
        size = random.bounded(1, longest + 1);
        size += text.mid(at, size).back().isHighSurrogate() ? 1 : 0;
        narration.append(text.mid(at, size));
        phrases += drain(narration);
    }
    narration.finish();
    return phrases + drain(narration);
}

QStringList narrate(const QString& text) {
    Narration narration;
    narration.append(text);
    narration.finish();
    return drain(narration);
}

} // namespace

class NarrationTest : public QObject {
    Q_OBJECT
private slots:
    void speaksWhatIsWorthHearing_data() {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("spoken");
        const auto row = [](const char* markdown, const char* spoken) {
            QTest::addRow("%s", spoken) << QString{markdown} << QString{spoken};
        };
        row("# Title\n\nIt *is* **done**. Run `make_all`!", "Title|It is done.|Run make all!");
        row("Before\n```c\nint a. b;\n\nc\n```\nAfter", "Before|After");
        row("1. One\n   ~~~\n   x\n   ~~~\n2. Two\n   - [x] Three", "One|Two|Three");
        row("Text\n\n    indented. code\n\n> Quoted\n> on", "Text|Quoted on");
        row("Open\n```\nnever closed. x", "Open");
        row("See [the guide](https://a.example/b.c \"Hi\") ![a chart](c.png)", "See the guide");
        row("At https://me:pw@www.example.com/a?b=c#d, or not.", "At example.com,|or not.");
        row("In /home/me/code/lantern/src/main.cpp, not a/b.", "In main.cpp,|not a/b.");
        row("Commit 3f9a1c07be5d4e21a6c8f0b7d2e94a15c3b6d708 did", "Commit did");
        row("Use `ghp_Zx81Qm4TnLw9Rk2VbYc7HsPd` in QOpenGLFunctions43Core", "Use in QOpenGLFunctions43Core");
        row("\x1b[31mDe\u0301ja\u0300 vu\x1b[0m", "Déjà vu");
        row("True [1][2, 3].[^a] So [4](https://a.example) is `v[1]`", "True.|So is v 1");
        row("It is blue [evidence:abc123]. Yes.", "It is blue.|Yes.");
        row("Dr. Ng, e.g. Al. Use 3.14 in a.txt. Go", "Dr. Ng, e.g. Al.|Use 3.14 in a.txt.|Go");
        row("| A | B |\n|---|---|\n| 1 | 2 |", "A, B|1, 2");
        row("Tom &amp; Jo&#39;s ~~old~~ 🎉 \\*x\\*\n\n---\n\n✅", "Tom & Jo's x");
        row("你好。完成了！ok", "你好。|完成了！|ok");
        row("The build failed on the second machine because a header was missing",
            "The build failed on the second machine|because a header was missing");
    }

    void speaksWhatIsWorthHearing() {
        QFETCH(const QString, markdown);
        QFETCH(const QString, spoken);
        QCOMPARE(narrate(markdown).join('|'), spoken);
        QRandomGenerator random{1};
        QCOMPARE(narrate(markdown, random, 1).join('|'), spoken);
    }

    void aSentenceIsReadyAsSoonAsItHasEnded() {
        Narration narration;
        narration.append(u"It costs 3.");
        QVERIFY(!narration.hasPhrase());
        narration.append(u"5 now. ");
        QCOMPARE(drain(narration), QStringList{"It costs 3.5 now."});
        QVERIFY(!narration.isOver());
    }

    void theSameWordsAreSpokenHoweverAReplyIsCut() {
        const QStringList alphabet{"One two. ",
                                   "three, é🙂 ",
                                   "**Bold. Yes** ",
                                   "`a. b` ",
                                   "\n\n",
                                   "\n- item ",
                                   "\n\n# Head\n",
                                   "four\n",
                                   "好。",
                                   "\n\n```\nx. y\n\nz\n```\n",
                                   "[see. it](https://a.example/x) ",
                                   "https://b.example/y?z. "};
        QRandomGenerator random{2};
        for (int round = 0; round < 500; ++round) {
            const auto text = randomText(random, alphabet, 14);
            const auto words = [](const QStringList& phrases) { return phrases.join("").remove(' '); };
            QVERIFY2(words(narrate(text, random, 9)) == words(narrate(text)), qPrintable(text));
        }
    }

    void noPhraseHoldsMarkupOrALineBreak() {
        const QStringList alphabet{"<",  ">",  "[",      "]",      "|", "/",    "\x01", QString{QChar::Null},
                                   "\r", "\n", " ",      "a",      ".", "&lt;", "&#1;", "&#91;",
                                   "`",  "\\", "\u200b", "\u2028", "*", "(",    ")"};
        const QRegularExpression markup{R"(<[^ =]|[\[\]|\x00-\x1f\x{2028}]|^\s|^$)"};
        QRandomGenerator random{3};
        for (int round = 0; round < 3000; ++round) {
            for (const auto& phrase : narrate(randomText(random, alphabet, 16), random, 5))
                QVERIFY2(!phrase.contains(markup), qPrintable(phrase));
        }
    }

    void anEndlessReplyIsReadUpToTheLimitInShortPhrases() {
        QRandomGenerator random{4};
        const auto phrases = narrate(QString{"word "}.repeated(60'000), random, 40);
        QCOMPARE(phrases.join(' ').count("word"), 40'000);
        QVERIFY(phrases.first().size() < 100);
        QVERIFY(std::ranges::all_of(phrases, [](const QString& phrase) { return phrase.size() < 320; }));
    }
};

QTEST_GUILESS_MAIN(NarrationTest)
#include "narration_test.moc"
