#include "broker/phone/pairing.h"
#include "broker/phone/wire/requesthead.h"
#include "seeded.h"

#include <QTest>

using namespace cere;
using namespace cere::phone;

class PhoneTest : public QObject {
    Q_OBJECT
private slots:
    void anOfferPairsAtMostOnePhoneWithinItsTime() {
        QRandomGenerator random{13};
        Pairing pairing;
        QStringList secrets{u"guess"_s};
        QString usable; // What the rules say, kept apart from the class.
        QString waiting;
        qint64 now = 0;
        qint64 end = 0;
        int paired = 0;
        for (int step = 0; step < 20'000; ++step) {
            const auto secret = secrets[std::max(qsizetype{0}, secrets.size() - 1 - random.bounded(2))];
            switch (random.bounded(5)) {
            case 0:
                secrets << (usable = pairing.offer(now));
                waiting.clear();
                end = now + 300'000;
                break;
            case 1: {
                const auto claim = pairing.claim(secret, u"Phone"_s, u"key"_s, now);
                QCOMPARE(claim.has_value(), secret == usable && now < end);
                waiting = claim ? claim->phone : waiting;
                usable = claim ? QString{} : usable;
                break;
            }
            case 2:
                QVERIFY(!pairing.confirm(u"another"_s, now));
                QCOMPARE(pairing.confirm(waiting, now).has_value(), !waiting.isEmpty() && now < end);
                paired += !std::exchange(waiting, {}).isEmpty() && now < end ? 1 : 0;
                break;
            case 3:
                pairing.cancel();
                usable.clear();
                waiting.clear();
                break;
            default:
                now += 100'000LL * random.bounded(4);
            }
        }
        QVERIFY(paired > 50);
    }

    void aRightNeverStandsWithoutItsBasis() {
        namespace rights = protocol::rights;
        QRandomGenerator random{13};
        QStringList held;
        for (int step = 0; step < 2000; ++step) {
            const QString right = rights::all.at(random.bounded(quint32{rights::all.size()})).name;
            const auto before =
                std::exchange(held, rights::completed(rights::toggled(held, right)).value_or(QStringList{}));
            QVERIFY(held.contains(right) != before.contains(right));
            if (before.contains(right))
                QVERIFY(
                    std::ranges::all_of(held, [&](const QString& each) { return before.contains(each); }));
            QVERIFY(held.contains(rights::send) || !held.contains(rights::execute));
            QVERIFY(held.contains(rights::read) ||
                    !(held.contains(rights::send) || held.contains(rights::approve)));
        }
    }

    void onlyAPlainGetIsARequest() {
        const auto head =
            RequestHead::parse("GET /a.js?x HTTP/1.1\r\nHOST:  desk:1 \r\nAccept: a\r\nAccept: b");
        QCOMPARE(head.value_or(RequestHead{}).path, "/a.js");
        QCOMPARE(head.value_or(RequestHead{}).headers.value("host"), "desk:1");

        const QStringList lines{u"\r\nHost: a"_s,
                                u"\r\nOrigin: b"_s,
                                u"\r\nContent-Length: 1"_s,
                                u"\r\nX: y"_s,
                                u"\r\n"_s,
                                u":"_s,
                                u" "_s};
        QRandomGenerator random{13};
        for (int round = 0; round < 5000; ++round) {
            const QByteArray method = random.bounded(4) == 0 ? "POST" : "GET";
            const auto headers = randomText(random, lines, 4).toLatin1();
            if (RequestHead::parse(method + " / HTTP/1.1" + headers))
                QVERIFY2(method == "GET" && !headers.contains("Length") && headers.count("Host") < 2 &&
                             headers.count("Origin") < 2,
                         headers);
        }
    }
};

QTEST_GUILESS_MAIN(PhoneTest)
#include "phone_test.moc"
