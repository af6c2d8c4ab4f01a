// Pure functions: nothing here looks a name up or opens a socket.

#include "broker/web/addresses.h"

#include <QRandomGenerator>
#include <QTest>

using namespace cere;

namespace {

/// The first and last address of each refused IPv4 range, written without the product's table.
constexpr std::array<std::pair<quint32, quint32>, 14> refusedSpans{{{0x00000000, 0x00ffffff},
                                                                    {0x0a000000, 0x0affffff},
                                                                    {0x64400000, 0x647fffff},
                                                                    {0x7f000000, 0x7fffffff},
                                                                    {0xa9fe0000, 0xa9feffff},
                                                                    {0xac100000, 0xac1fffff},
                                                                    {0xc0000000, 0xc00000ff},
                                                                    {0xc0000200, 0xc00002ff},
                                                                    {0xc0586300, 0xc05863ff},
                                                                    {0xc0a80000, 0xc0a8ffff},
                                                                    {0xc6120000, 0xc613ffff},
                                                                    {0xc6336400, 0xc63364ff},
                                                                    {0xcb007100, 0xcb0071ff},
                                                                    {0xe0000000, 0xffffffff}}};

bool isRefused(const QHostAddress& address) {
    return !web::objectionTo(address).isEmpty();
}

} // namespace

class WebTest : public QObject {
    Q_OBJECT
private slots:
    void refusesExactlyTheListedIpv4RangesAndEveryWrappedForm() {
        QList<quint32> samples;
        for (const auto& [first, last] : refusedSpans)
            samples << first - 1 << first << last << last + 1;
        QRandomGenerator random{7};
        for (int round = 0; round < 3000; ++round)
            samples << random.generate() << (0xc0000000 | random.bounded(0x400U));
        for (const auto number : std::as_const(samples)) {
            const bool listed = std::ranges::any_of(refusedSpans, [&](const auto& span) {
                return number >= span.first && number <= span.second;
            });
            const auto text = QHostAddress{number}.toString();
            QVERIFY2(isRefused(QHostAddress{number}) == listed, qPrintable(text));
            for (const auto prefix : {"::ffff:"_L1, "::"_L1, "64:ff9b::"_L1})
                QVERIFY2(isRefused(QHostAddress{prefix + text}), qPrintable(prefix + text));
        }
    }

    void takesOnlyOrdinaryGlobalIpv6() {
        for (const char* text : {"::", "::1", "100::1", "1fff:ffff::1", "2001::1", "2001:1ff:ffff::1",
                                 "2001:db8::1", "2002:a00:1::1", "3fff:fff::1", "4000::1", "5f00::1",
                                 "fc00::1", "fdff::1", "fe80::1%lo", "fec0::1", "ff02::1", "not an address"})
            QVERIFY2(isRefused(QHostAddress{QLatin1StringView{text}}), text);
        for (const char* text :
             {"2001:200::1", "2001:db7:ffff::1", "2001:db9::1", "2003::1", "2a00::1", "3fff:1000::1"})
            QVERIFY2(!isRefused(QHostAddress{QLatin1StringView{text}}), text);
    }

    void readsAnAddressAsItIsTyped() {
        const auto read = [](const QString& typed) {
            return web::pageAddress(typed).value_or(QUrl{}).toString(QUrl::FullyEncoded);
        };
        QCOMPARE(read(u"site.example/a b?c=d:e"_s), u"https://site.example/a%20b?c=d:e"_s);
        QCOMPARE(read(u"site.example:8443"_s), u"https://site.example:8443"_s);
        QCOMPARE(read(u" \"HTTP://Bücher.example/\"\n"_s), u"http://xn--bcher-kva.example/"_s);
        for (const char* typed : {"", "file:///note", "ftp://site.example", "javascript:alert(1)", "http://",
                                  "two words", "https://me@site.example", "http://site.example:99999"})
            QVERIFY2(read(QLatin1StringView{typed}).isEmpty(), typed);
    }
};

QTEST_GUILESS_MAIN(WebTest)
#include "web_test.moc"
