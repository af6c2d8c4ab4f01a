#include "broker/telemetry/edits.h"
#include "broker/telemetry/shells.h"

#include <QTest>

using namespace cere;
using namespace cere::telemetry;

class TelemetryTest : public QObject {
    Q_OBJECT
private slots:
    void anEditCountsOnceQuietAndLastsHalfAnHour() {
        Edits edits{[](const QByteArray&) { return QByteArray{"/p"}; }};
        const auto start = Clock::now();
        edits.note({.path = "/p/a", .at = start});
        edits.note({.path = "/p/a", .at = start + 400ms});
        QVERIFY(edits.advance(start + 800ms) == start + 900ms);
        QVERIFY(edits.newest("/p").isEmpty());
        edits.advance(start + 29min);
        QCOMPARE(edits.newest("/p").size(), 1);
        QVERIFY(!edits.advance(start + 31min));
        QVERIFY(edits.newest("/p").isEmpty());
    }

    void aBurstPastTheLimitKeepsTheNewestEdits() {
        Edits edits{[](const QByteArray&) { return QByteArray{"/p"}; }};
        const auto start = Clock::now();
        for (int number = 1; number <= 5000; ++number)
            edits.note({.path = QByteArray::number(number), .at = start});
        edits.advance(start + 1s);
        QCOMPARE(edits.newest("/p").first().path, "5000");
        QCOMPARE(edits.newest("/p").last().path, "4996");
    }

    void shellsAreBoundedAndExpire() {
        Shells shells;
        const auto start = Clock::now();
        for (int number = 0; number < 300; ++number) {
            const ShellEvent event{.session = {QString::number(number)}, .cwd = {u"/"_s}, .status = {{1}}};
            QVERIFY(shells.take(event, {.roots = {"/"}}, start + (number * 1ms)));
        }
        shells.expire(start + 29min);
        QCOMPARE(shells.count(), Shells::limit);
        QVERIFY(shells.newestCommand("/"));
        QVERIFY(!shells.expire(start + 31min));
        QVERIFY(!shells.newestCommand("/"));
    }
};

QTEST_GUILESS_MAIN(TelemetryTest)
#include "telemetry_test.moc"
