#include "seeded.h"

#include "base/http/retry.h"
#include "base/linesplitter.h"
#include "base/sql/database.h"
#include "base/text.h"
#include "protocol/commandline.h"
#include "protocol/conversations.h"

#include <QTemporaryDir>
#include <QTest>

#include <boost/pfr/ops.hpp>

using namespace cere;

class PlumbingTest : public QObject {
    Q_OBJECT
private slots:
    void aCommandLineIsSplitAsByAShellThatRunsNothing() {
        qputenv("CERE_TEST_WORD", "a b");
        const auto home = QDir::homePath();
        const auto* typed =
            R"( A=~/x ~/bin/p 'b $c' "d\$${CERE_TEST_WORD}" $CERE_TEST_WORD e\ f "" $CERE_NONE /b*n a~ 5$ )";
        QCOMPARE(splitCommandLine(typed).value_or(QStringList{}),
                 (QStringList{"A=" + home + "/x", home + "/bin/p", "b $c", "d$a b", "a b", "e f", "", "/b*n",
                              "a~", "5$"}));
        for (const auto* line :
             {"a | b", "a > b", "a; b", "a $(b)", "a \"`b`\"", "a ${b:=c}", "a 'b", "a \"b"})
            QVERIFY2(!splitCommandLine(line), line);
    }

    void linesDoNotDependOnChunkBoundaries() {
        constexpr qsizetype limit = 12;
        QRandomGenerator random{1};
        for (int round = 0; round < 3000; ++round) {
            const auto stream =
                randomText(random, {"a", "é", "🙂", "\n", "\r\n", "long run"}, 30).toUtf8() + '\n';
            QByteArrayList expected;
            for (const auto& line : stream.chopped(1).split('\n'))
                expected.append(line.size() > limit ? "oversized"_ba
                                                    : line.chopped(line.endsWith('\r') ? 1 : 0));

            LineSplitter splitter{limit};
            QByteArrayList found;
            for (qsizetype at = 0; at < stream.size();) {
                const auto chunk = stream.mid(at, random.bounded(1, 20));
                at += chunk.size();
                splitter.append(chunk);
                while (const auto line = splitter.next())
                    found.append(line->oversized ? "oversized"_ba : line->bytes);
            }
            QCOMPARE(found, expected);
        }
    }

    void anyMessageSurvivesTheWire() {
        QRandomGenerator random{2};
        const QStringList alphabet{"\"", "\\", "\n", "é", "🙂", QString{QChar::Null}, "%1", "\u2028"};
        for (int round = 0; round < 500; ++round) {
            const protocol::Message sent{.id = static_cast<qint64>(random.generate64() >> 11),
                                         .role = static_cast<protocol::Role>(random.bounded(4)),
                                         .text = randomText(random, alphabet, 20),
                                         .state = static_cast<protocol::State>(random.bounded(9))};
            const auto line = json::serialise(json::write(sent));
            QVERIFY(!line.contains('\n'));
            QVERIFY(boost::pfr::eq(
                json::read<protocol::Message>(json::parse(line).value(), "message").value(), sent));
        }
    }

    void aBadFieldIsNamedByItsPath() {
        const auto page = json::parse(R"({"more": false, "messages": [{"id": 1.5}]})").value();
        QCOMPARE(json::read<protocol::MessagePage>(page, "page").error().message,
                 "page.messages[0].id: expected an integer");
    }

    void shorteningNeverSplitsACharacter() {
        QRandomGenerator random{3};
        for (int round = 0; round < 2000; ++round) {
            const auto whole = randomText(random, {"a", "🙂"}, 30);
            const auto limit = random.bounded(2, 40);
            QVERIFY(text::elided(whole, limit).isValidUtf16());
            QVERIFY(text::elided(whole, limit).size() <= limit);
            QVERIFY(text::abridged(whole, limit).isValidUtf16());
        }
    }

    void retriesBackOffAndHonourTheServer() {
        const auto now = QDateTime::fromString("2027-01-01T00:00:00Z", Qt::ISODate);
        const auto delay = [&](const http::Refusal& refusal, int made, double jitter) {
            return http::retryDelay(refusal, made, jitter, now).value_or(-1ms).count();
        };
        QCOMPARE(delay({503}, 0, 0), 1000);
        QCOMPARE(delay({529}, 2, 1), 5000);
        QCOMPARE(delay({503}, 3, 0), -1);
        QCOMPARE(delay({401}, 0, 0), -1);
        QCOMPARE(delay({429, " 7 "}, 0, 0), 7000);
        QCOMPARE(delay({429, "61"}, 0, 0), -1);
        QCOMPARE(delay({429, "Fri, 01 Jan 2027 00:00:30 GMT"}, 0, 0), 30'000);
        QCOMPARE(delay({429, "soon"}, 0, 0), 1000);
    }

    void migrationsKeepRowsAndAFailedOneChangesNothing() {
        const QTemporaryDir folder;
        const auto open = [&](std::vector<const char*> scripts) {
            return sql::Database::open(folder.filePath("test.sqlite"),
                                       {.applicationId = 1, .migrations = scripts});
        };
        const auto* first = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";
        QVERIFY(open({first}));
        QVERIFY(!open({first, "DELETE FROM notes; not SQL"}));

        const auto database = open({first, "ALTER TABLE notes ADD COLUMN mark DEFAULT '!'"});
        const auto read = [](sql::Connection& connection) {
            return connection.text("SELECT text || mark FROM notes");
        };
        QCOMPARE(database.value()->runNow(read).value(), "kept!");
    }
};

QTEST_GUILESS_MAIN(PlumbingTest)
#include "plumbing_test.moc"
