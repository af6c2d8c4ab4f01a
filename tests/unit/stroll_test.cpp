#include "ui/companion/stroll.h"

#include <QLineF>
#include <QRandomGenerator>
#include <QRegion>
#include <QTest>

using namespace cere::ui;

namespace {

constexpr QSize size{220, 248};

/// Each touches an earlier one, along at least 400 pixels.
QList<QRect> randomScreens(QRandomGenerator& random) {
    QList<QRect> screens{{0, 0, 1280, 720}};
    for (const int count = random.bounded(1, 5); screens.size() < count;) {
        const auto beside = screens[random.bounded(screens.size())];
        QRect screen{0, 0, random.bounded(800, 1500), random.bounded(700, 1200)};
        const int side = random.bounded(4);
        screen.moveTo(side == 0   ? beside.right() + 1
                      : side == 1 ? beside.left() - screen.width()
                                  : beside.left() + random.bounded(-300, 300),
                      side == 2   ? beside.bottom() + 1
                      : side == 3 ? beside.top() - screen.height()
                                  : beside.top() + random.bounded(-300, 300));
        if (std::ranges::none_of(screens, [&](const QRect& other) { return other.intersects(screen); }))
            screens.append(screen);
    }
    return screens;
}

QPoint randomPoint(QRandomGenerator& random, const QRect& within) {
    return {random.bounded(within.left(), within.right()), random.bounded(within.top(), within.bottom())};
}

double gapBetween(const QRect& area, QPoint pointer) {
    return QLineF{QRectF{area}.center(), pointer}.length();
}

} // namespace

class StrollTest : public QObject {
    Q_OBJECT
private slots:
    void sheReachesThePointerOverAnyScreensAndStopsShort() {
        constexpr double tick = 0.05;
        QRandomGenerator random{1};
        for (int round = 0; round < 120; ++round) {
            const auto screens = randomScreens(random);
            QRegion ground;
            for (const auto& screen : screens)
                ground += screen;
            QRect area{randomPoint(random, screens.last().adjusted(0, 0, -size.width(), -size.height())),
                       size};
            const auto pointer = randomPoint(random, screens[random.bounded(screens.size())]);
            const double kept = std::min(Stroll::distanceKept(size), gapBetween(area, pointer));

            Stroll stroll;
            stroll.aim(area, pointer, screens);
            for (int step = 1; stroll.isWalking(); ++step) {
                stroll.advance(tick);
                const double stride = QLineF{area.topLeft(), stroll.topLeft()}.length();
                area.moveTo(stroll.topLeft());
                QCOMPARE_LE(stride,
                            (step == 1 ? 0 : Stroll::topSpeed * tick) + 1.5); // Places are whole pixels.
                QCOMPARE_GE(gapBetween(area, pointer), kept - 2);
                QVERIFY2((QRegion{area.adjusted(20, 20, -20, -20)} - ground).isEmpty(),
                         qPrintable(QString::number(round)));
                QCOMPARE_LT(step, 4000);
                if (step % 10 == 0)
                    stroll.aim(area, pointer, screens);
            }
            QCOMPARE_LT(gapBetween(area, pointer), Stroll::distanceKept(size) + 121);
            QVERIFY(!stroll.wouldWalk(area, pointer, screens));
        }
    }

    void smallMovementsDoNotStirHer() {
        const QList screens{QRect{0, 0, 1920, 1080}};
        const QRect area{{800, 400}, size};
        const auto near = area.center() + QPoint{qRound(Stroll::distanceKept(size)), 0};
        QVERIFY(!Stroll{}.wouldWalk(area, near + QPoint{100, 30}, screens));
        QVERIFY(Stroll{}.wouldWalk(area, near + QPoint{140, 30}, screens));
    }

    void sheCrossesAGapBetweenScreens() {
        const QList screens{QRect{0, 0, 1000, 800}, QRect{1300, 0, 1000, 800}};
        Stroll stroll;
        stroll.aim({{500, 300}, size}, {2200, 400}, screens);
        for (int step = 0; step < 1000; ++step)
            stroll.advance(0.05);
        QVERIFY(screens[1].contains({stroll.topLeft(), size}));
    }
};

QTEST_GUILESS_MAIN(StrollTest)
#include "stroll_test.moc"
