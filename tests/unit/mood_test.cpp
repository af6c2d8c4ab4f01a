#include "seeded.h"

#include "base/json.h"
#include "ui/mood/moodkeeper.h"
#include "ui/mood/prose.h"
#include "ui/mood/tone.h"

#include <QTest>

using namespace cere;
using namespace cere::ui;

class MoodTest : public QObject {
    Q_OBJECT
private slots:
    void aReplyHasATone_data() {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("mood");
        const auto row = [](const char* what, const QString& reply, const char* mood) {
            QTest::newRow(what) << reply << mood;
        };
        row("curious", "I wonder how that came about. Tell me more?", "curious");
        row("thinking", "Hmm, let me think about that for a moment.", "thinking");
        row("happy", "**Congratulations**, that is wonderful!", "happy");
        row("cheeky", "Nice try. I told you so 😉", "cheeky");
        row("skeptical", "I’m not convinced that this is the cause.", "skeptical");
        row("tender", "That sounds really hard. I'm here for you.", "tender");
        row("concerned", "Unfortunately the backup is gone, and I'm worried.", "concerned");
        row("surprised", "Whoa, I did not expect that.", "surprised");
        row("focused", "Here's the plan: we go step by step.", "focused");
        row("sleepy", "Good night, and sleep well.", "sleepy");
        row("plain", "The function returns a list of paths.", "neutral");
        row("negated worry", "I am not worried about it.", "neutral");
        row("negated joy", "I'm not happy with this result.", "concerned");
        row("negation ends with its clause", "No, this is wonderful.", "happy");
        row("contrast", "That is wonderful, but unfortunately it is too late.", "concerned");
        row("recent", "Wow. It is a list. It has rows. It is long. It is sorted. Good night.", "sleepy");
        row("faded", "Wonderful. It is a list. It has rows. It is long. It is sorted.", "neutral");
        row("faint", "That is great.", "neutral");
        row("exclaimed", "That is great, thanks!", "happy");
        row("interrobang", "You did what?!", "surprised");
        row("ambiguous", "This is wonderful and dangerous.", "neutral");
        row("inline code", "Call `congratulations()` with the name.", "neutral");
        row("fence", "Run this:\n```\necho wow congratulations\n```", "neutral");
        row("open fence", "Run this:\r\n~~~\r\necho wow congratulations", "neutral");
        row("block quote", "> Congratulations!\n\nThat is the text.", "neutral");
        row("quotation", "It prints \"wow, no way\" and then “good night”, or 'oh no'.", "neutral");
        row("apostrophes", "It's fine, and I'm so glad that you're back.", "happy");
        row("address", "See https://example.org/congratulations for the rest.", "neutral");
        row("German", "Wow, das habe ich wirklich nicht erwartet, aber gut gemacht.", "neutral");
        row("Russian", "Wow, это очень хорошо", "neutral");
        row("at the limit", QString{"Congratulations!"}.leftJustified(tone::longestReply), "happy");
        row("too long", QString{"Congratulations!"}.leftJustified(tone::longestReply + 1), "neutral");
    }

    void aReplyHasATone() {
        QFETCH(QString, reply);
        QTEST(json::nameOf(tone::ofReply(reply)), "mood");
    }

    void nothingInCodeOrAQuoteChangesTheTone() {
        QRandomGenerator random{1};
        const QStringList pieces{"wow ", "not ", "but ", "I'm worried", "good night", "!",
                                 "?",    ". ",   "the ", "🎉",          "\"",         "é"};
        for (int round = 0; round < 300; ++round) {
            const auto own = randomText(random, pieces, 8);
            const auto borrowed = randomText(random, pieces, 8);
            QCOMPARE(tone::ofReply("> " + borrowed + "\n\n" + own + "\n\n```\n" + borrowed),
                     tone::ofReply(own));
        }
    }

    void onlyAnOpeningAsksForSupport() {
        QCOMPARE(tone::ofRequest(" I’m feeling really overwhelmed today"), Mood::Tender);
        QCOMPARE(tone::ofRequest("i had a rough day"), Mood::Tender);
        QCOMPARE(tone::ofRequest("I'm not sad"), Mood::Neutral);
        QCOMPARE(tone::ofRequest("Translate: I am sad"), Mood::Neutral);
    }

    void aMoodIsHeldAndThenFades() {
        QRandomGenerator random{2};
        MoodKeeper keeper;
        MoodKeeper::Time now;
        MoodKeeper::Time changedAt;
        for (int round = 0; round < 5000; ++round) {
            const auto before = keeper.mood();
            const auto offered = static_cast<Mood>(random.bounded(4));
            now += std::chrono::milliseconds{random.bounded(400)};
            keeper.offer(offered, now);
            const bool isHeld = before != Mood::Neutral && now - changedAt < 650ms;
            QCOMPARE(keeper.mood(), isHeld ? before : offered);
            if (keeper.mood() != before)
                changedAt = now;
        }
        keeper = {};
        keeper.offer(Mood::Happy, now);
        keeper.offer(Mood::Tender, now + 1ms);
        QVERIFY(keeper.nextChange() == now + 650ms);
        keeper.advance(now + 650ms);
        QCOMPARE(keeper.mood(), Mood::Tender);
        keeper.advance(keeper.nextChange().value_or(now));
        QCOMPARE(keeper.mood(), Mood::Neutral);
        QVERIFY(!keeper.nextChange());
    }

    void aPinnedReplyLosesOnlyItsMarkup() {
        QCOMPARE(plainWords("# Done\n\nI **fixed** `a<b>`\nin [two](https://x.org) files:\n\n- one\n\n- two"),
                 "Done\nI fixed a<b> in two files:\n– one\n– two");
    }
};

QTEST_GUILESS_MAIN(MoodTest)
#include "mood_test.moc"
