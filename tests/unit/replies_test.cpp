#include "seeded.h"

#include "base/linesplitter.h"
#include "broker/keys/keytext.h"
#include "broker/providers/models/eventstream.h"
#include "broker/providers/models/thinkfilter.h"

#include <QRegularExpression>
#include <QTest>

using namespace cere;

class RepliesTest : public QObject {
    Q_OBJECT
private slots:
    void onlyALeadingThoughtIsFoldedHoweverTheReplyIsCut() {
        const QRegularExpression thought{R"((?s)^\s*<(think|thinking)>(.*?)</\1>\s*)"};
        const QStringList alphabet{"<think>", "</think>", "<thinking>", "</thinking>", "<",
                                   "<th",     "a",        " ",          "\n"};
        QRandomGenerator random{1};
        for (int round = 0; round < 20000; ++round) {
            const auto reply = randomText(random, alphabet, 8);
            ThinkFilter filter;
            QString answer;
            QString folded;
            for (qsizetype at = 0, size = 0; at < reply.size(); at += size) {
                size = random.bounded(1, 12);
                answer += filter.feed(reply.mid(at, size));
                folded += filter.takeThought();
            }
            QCOMPARE(answer + filter.finish(true), QString{reply}.remove(thought));
            if (const auto match = thought.match(reply); match.hasMatch())
                QCOMPARE(folded, match.captured(2));
        }
    }

    void eventsSurviveAnyFramingAndChunking() {
        QRandomGenerator random{2};
        for (int round = 0; round < 2000; ++round) {
            QList<QJsonObject> sent;
            QByteArray body;
            for (int left = random.bounded(5); left > 0; --left) {
                sent.append({{"text", randomText(random, {"é", "🙂", "\n", "data: ", "\"", ":"}, 6)}});
                const auto format = random.bounded(2) == 0 ? QJsonDocument::Compact : QJsonDocument::Indented;
                body += randomText(random, {": note\n", "event: e\n", "id: 1\n", "\n"}, 3).toUtf8();
                for (const auto& line : QJsonDocument{sent.last()}.toJson(format).trimmed().split('\n'))
                    body += (random.bounded(2) == 0 ? "data: " : "data:") + line + '\n';
                body += '\n';
            }
            if (random.bounded(2) == 0)
                body.replace("\n", "\r\n");

            LineSplitter lines{1000};
            EventStream events{1000};
            QList<QJsonObject> received;
            for (qsizetype at = 0, size = 0; at < body.size(); at += size) {
                size = random.bounded(1, 20);
                lines.append(body.mid(at, size));
                while (const auto line = lines.next()) {
                    if (const auto event = events.read(line->bytes).value())
                        received.append(*event);
                }
            }
            QCOMPARE(received, sent);
        }
    }

    void anEventOverTheLimitIsRefused() {
        EventStream events{20};
        QVERIFY(events.read("data: [1, 2, 3, 4, 5,"));
        QVERIFY(!events.read("data: 6, 7, 8, 9, 10,"));
    }

    void aKeyIsStruckOutWholeOrCutShort() {
        const QString key{"sk-0123456789abcdef"};
        for (qsizetype length = 8; length <= key.size(); ++length)
            QCOMPARE(withoutKey(key + " and " + key.first(length) + "…", key), "[key] and [key]…");
        QCOMPARE(withoutKey("next x.", "x"), "next [key].");
    }
};

QTEST_GUILESS_MAIN(RepliesTest)
#include "replies_test.moc"
