#include "seeded.h"

#include "broker/conversations/privateanswers.h"
#include "broker/providers/agents/diff.h"
#include "broker/providers/models/contextwindow.h"
#include "protocol/agentsettings.h"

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

    void theWindowFitsAlternatesAndKeepsCallsWithTheirResults() {
        QRandomGenerator random{2};
        const auto words = [&](int most) { return "w" + randomText(random, {"word ", "42", "漢"}, most); };
        for (int round = 0; round < 1000; ++round) {
            const qint64 budget = random.bounded(20, 2000);
            QList<ChatTurn> turns{{{.text = "question"}}};
            for (int older = random.bounded(8); older > 0; --older) {
                turns.append({{.text = words(12)}});
                for (int responses = random.bounded(4); responses > 0; --responses) {
                    ChatMessage response{.role = Role::Assistant, .text = words(12)};
                    for (int calls = random.bounded(3); calls > 0; --calls)
                        response.calls.append({.name = "tool", .result = CallResult{.text = words(600)}});
                    turns.last().append(response);
                }
            }

            const auto window = ContextWindow::fit(turns, budget);
            QVERIFY(window.tokens <= budget);
            QCOMPARE(window.dropsTurns, window.turns.size() < turns.size());
            if (!window.dropsResults)
                QVERIFY(
                    std::ranges::equal(window.turns | std::views::reverse, turns.first(window.turns.size())));
            for (const bool withCalls : {false, true}) {
                const auto messages = window.messages(withCalls);
                bool usersTurn = true;
                for (const auto& message : messages) {
                    QCOMPARE(message.isUsers(), usersTurn);
                    QVERIFY(withCalls || message.calls.isEmpty());
                    usersTurn = !message.isUsers() && message.calls.isEmpty();
                }
                QVERIFY(messages.last().text.endsWith("question"));
            }
        }
    }

    void aPrivateAnswerIsMaskedHoweverTheStreamIsCut() {
        QRandomGenerator random{3};
        PrivateAnswers answers;
        const auto record = answers.note({.questions = {{.id = "key", .text = "Key?", .secret = true}}},
                                         {.answers = {{"key", {"abac"}}}});
        QCOMPARE(record, "Key?\n→ [private]");
        answers.note({.questions = {{.id = "key", .secret = true}}}, {.answers = {{"key", {"abacab"}}}});
        QCOMPARE(answers.masked("abacab abaca"), "[private] [private]a");
        for (int round = 0; round < 5000; ++round) {
            const auto reply = randomText(random, {"a", "b", "c", "abac", " "}, 12);
            QString held;
            QString shown;
            for (qsizetype at = 0, size = 0; at < reply.size(); at += size) {
                size = random.bounded(1, 6);
                shown += answers.masked(reply.mid(at, size), held);
            }
            QCOMPARE(shown + answers.masked(held), answers.masked(reply));
        }
    }

    void anAcpAgentIsUnderstoodAsPeopleWriteIt_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("stored");
        QTest::newRow("plain") << "gemini = gemini --acp" << "gemini = gemini --acp";
        QTest::newRow("tight") << "Gemini=gemini --acp" << "gemini = gemini --acp";
        QTest::newRow("colon") << "My Agent: '/opt/my agent/run' --mode=acp"
                               << "my-agent = '/opt/my agent/run' --mode=acp";
        QTest::newRow("unnamed") << "/usr/bin/goose acp --mode=x" << "goose = /usr/bin/goose acp --mode=x";
        QTest::newRow("variable") << "LOG=1 goose acp" << "goose = LOG=1 goose acp";
        QTest::newRow("tag") << "docker run agent:latest" << "docker = docker run agent:latest";
        QTest::newRow("env") << "env LOG=1 goose acp" << "env = env LOG=1 goose acp";
        QTest::newRow("built in") << "codex = codex-acp" << "";
        QTest::newRow("no command") << "gemini =" << "";
        QTest::newRow("pipe") << "a = b | c" << "";
        QTest::newRow("substitution") << "a = $(b)" << "";
        QTest::newRow("open quote") << "a = 'b" << "";
    }
    void anAcpAgentIsUnderstoodAsPeopleWriteIt() {
        QFETCH(QString, typed);
        QTEST(settings::tidyAcpAgent(typed).value_or(QString{}), "stored");
    }
};

QTEST_GUILESS_MAIN(ProvidersTest)
#include "providers_test.moc"
