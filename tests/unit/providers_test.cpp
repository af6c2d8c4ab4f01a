#include "seeded.h"

#include "broker/providers/agents/diff.h"
#include "broker/providers/models/contextwindow.h"

#include <QTest>

using namespace cere;
using protocol::Role;

class ProvidersTest : public QObject {
    Q_OBJECT
private slots:
    void aDiffTurnsTheOldTextIntoTheNew() {
        QRandomGenerator random{1};
        for (int round = 0; round < 3000; ++round) {
            const QStringList lines{"a\n", "b\n", "+c\n", "\n"};
            const auto before = randomText(random, lines, 10);
            const auto after = randomText(random, lines, 10);
            QString oldSide;
            QString newSide;
            for (const auto& line : diffLines(before, after).split(u'\n', Qt::SkipEmptyParts)) {
                oldSide += line[0] == u'+' ? QString{} : line.sliced(1) + u'\n';
                newSide += line[0] == u'-' ? QString{} : line.sliced(1) + u'\n';
            }
            bool applies = false;
            for (auto at = before.indexOf(oldSide); at >= 0; at = before.indexOf(oldSide, at + 1))
                applies = applies || QString{before}.replace(at, oldSide.size(), newSide) == after;
            QVERIFY2(applies, qPrintable(before + "→" + after));
        }
    }

    void aPathOutsideTheProjectIsShownWhole() {
        QCOMPARE(shortPath("/code/app/src/a.c", "/code/app"), "src/a.c");
        QCOMPARE(shortPath("/code/app/../secret", "/code/app"), "/code/secret");
        QCOMPARE(shortPath("/code/apple/a.c", "/code/app"), "/code/apple/a.c");
    }

    void theWindowFitsAlternatesAndEndsWithTheQuestion() {
        QRandomGenerator random{2};
        for (int round = 0; round < 1000; ++round) {
            const qint64 budget = random.bounded(20, 400);
            ContextWindow window{budget};
            window.offer({.role = Role::User, .text = "question"});
            qint64 offered = estimateTokens(u"question");
            for (int older = random.bounded(30); older > 0; --older) {
                const auto role = static_cast<Role>(random.bounded(4));
                const auto text = randomText(random, {"word ", "42", "漢"}, 12);
                window.offer({.role = role, .text = text});
                offered += (role == Role::User || role == Role::Assistant) && !text.isEmpty()
                               ? estimateTokens(text)
                               : 0;
            }

            const auto messages = window.messages();
            qint64 used = 0;
            for (qsizetype index = 0; index < messages.size(); ++index) {
                QCOMPARE(messages[index].role, index % 2 == 0 ? Role::User : Role::Assistant);
                used += estimateTokens(messages[index].text);
            }
            QVERIFY(messages.last().text.endsWith("question"));
            QVERIFY(used <= budget);
            QCOMPARE(window.isCut(), offered > budget);
        }
    }
};

QTEST_GUILESS_MAIN(ProvidersTest)
#include "providers_test.moc"
