#include "base/json.h"
#include "ui/companion/figure.h"
#include "ui/companion/underlay.h"

#include <QJsonArray>
#include <QPainter>
#include <QTest>

using namespace cere;
using namespace cere::ui;
using namespace std::chrono_literals;

namespace {

constexpr std::array situations{Cue::Resting,    Cue::Thinking, Cue::Replying,
                                Cue::UsingTools, Cue::Waiting,  Cue::Troubled};
constexpr std::array reactions{Cue::Clicked, Cue::Completed, Cue::Failed, Cue::Landed};

const Rig& rig() {
    return Puppet::shown().rig();
}

void give(Director& director, Cue cue) {
    if (std::ranges::count(situations, cue) > 0)
        director.setSituation(cue);
    else if (std::ranges::count(reactions, cue) > 0)
        director.react(cue);
    else
        director.setHandling(cue);
}

/// Gives the cue, if it was not the pointer leaving her.
std::optional<Cue> interrupt(Director& director, QRandomGenerator& random, bool mayCarry) {
    const auto cue = static_cast<Cue>(random.bounded(static_cast<int>(Cue::Failed) + 1));
    if (random.bounded(5) == 0 || (cue == Cue::Carried && !mayCarry)) {
        director.setHandling({});
        return {};
    }
    give(director, cue);
    return cue;
}

/// Where a point near each part's joint is.
QList<QPointF> landmarks(const Pose& pose) {
    const auto world = rig().transforms(pose);
    QList<QPointF> points;
    for (qsizetype part = 0; part < world.size(); ++part)
        points.append(world[part].map(rig().parts()[part].pivot + QPointF{0, 40}));
    return points;
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT
private slots:
    void noInterruptionMakesHerJump() {
        for (quint32 seed = 0; seed < 20; ++seed) {
            QRandomGenerator random{seed};
            Performance performance{rig(), seed};
            auto before = landmarks(performance.pose());
            QList<QPointF> lastStep(before.size());
            for (int tick = 0; tick < 5000; ++tick) {
                if (random.bounded(seed % 2 == 0 ? 20 : 300) == 0) {
                    interrupt(performance.director(), random, true);
                    if (performance.director().playing() == Cue::Carried)
                        performance.drag({random.bounded(300) - 150.0, random.bounded(690.0)},
                                         random.bounded(4000) - 2000);
                    QCOMPARE(landmarks(performance.pose()), before);
                }
                performance.advance(2ms);
                const auto now = landmarks(performance.pose());
                for (qsizetype part = 0; part < now.size(); ++part) {
                    const auto step = now[part] - before[part];
                    // In the rig's units, of which three make a pixel. Neither place nor speed may leap.
                    QCOMPARE_LT(step.manhattanLength(), 15.0);
                    QCOMPARE_LT((step - std::exchange(lastStep[part], step)).manhattanLength(), 2.0);
                }
                before = now;
            }
        }
    }

    void herFeetStayPlantedUnlessSheIsCarried() {
        const auto sole = [](const Pose& pose, const QString& side) {
            const auto shin = rig().indexOf("shin-" + side);
            return rig().transforms(pose)[shin].map(QPointF{rig().parts()[shin].pivot.x(), 692});
        };
        QRandomGenerator random{1};
        Performance performance{rig(), 1};
        const auto standing = performance.pose();
        for (int frame = 0; frame < 10'000; ++frame) {
            if (random.bounded(25) == 0)
                interrupt(performance.director(), random, false);
            performance.advance(Performance::frameTime);
            for (const QString side : {"l", "r"})
                QCOMPARE_LT((sole(performance.pose(), side) - sole(standing, side)).manhattanLength(), 3.0);
        }
    }

    void anOldReactionNeverReturns() {
        const Repertoire repertoire{rig()};
        QRandomGenerator random{2};
        Director director{repertoire};
        for (int round = 0; round < 20'000; ++round) {
            const auto before = director.playing();
            std::optional<Cue> given;
            if (random.bounded(2) == 0)
                given = interrupt(director, random, true);
            else
                director.advance(random.bounded(0.8));
            const auto now = director.playing();
            QVERIFY(now == before || now == given || std::ranges::count(reactions, now) == 0);
            QCOMPARE_GE(repertoire.clip(now).priority, repertoire.clip(director.situation()).priority);
        }
    }

    void sheComesToRestInEverySituation() {
        for (const auto situation : situations) {
            Performance performance{rig(), 3};
            performance.director().setSituation(situation);
            performance.director().react(Cue::Completed);
            int frames = 0;
            for (auto time = 0ms; time < 60s; ++frames) {
                const auto wait = performance.untilNextFrame();
                performance.advance(wait);
                time += wait;
            }
            QCOMPARE(performance.director().playing(), situation);
            QCOMPARE_LT(frames / 60, situation == Cue::Resting ? 11 : 30);
        }
    }

    void theClipsNameOnlyWhatTheRigHas() {
        const QJsonValue described = readDescription(":/assets/avatars/cere/cere.rig.json");
        for (const QJsonValue clip : readDescription(":/assets/motions.json")["clips"].toObject()) {
            for (const QJsonValue key : clip["keys"].toArray()) {
                QVERIFY(described["poses"][key["pose"].toString()].isObject());
                QVERIFY(described["expressions"][key["expression"].toString("neutral")].isObject());
                auto names = key["parts"].toObject().keys();
                for (const QJsonValue swing : key["swings"].toArray())
                    names += swing["parts"].toObject().keys();
                for (const auto& name : names)
                    QVERIFY2(rig().indexOf(name) >= 0, qPrintable(name));
            }
        }
    }

    void underlayDrawsWhatQPainterDoes() {
        QRandomGenerator random{5};
        QImage ours{64, 64, QImage::Format_ARGB32_Premultiplied};
        ours.fill(Qt::transparent);
        auto theirs = ours.copy();
        auto card = theirs.copy();
        for (int round = 0; round < 200; ++round) {
            if (round % 4 == 0) {
                ours.fill(Qt::transparent);
                theirs.fill(Qt::transparent);
            }
            card.fill(Qt::transparent);
            QPainter{&card}.fillRect(3, 3, 58, 58, QColor::fromRgba(random.generate()));
            QTransform place;
            place.translate(random.bounded(160.0) - 48, random.bounded(160.0) - 48);
            place.rotate(random.bounded(360.0)).scale(0.6, 0.6);
            underlay(ours, card, place);

            QPainter painter{&theirs};
            painter.setRenderHint(QPainter::SmoothPixmapTransform);
            painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
            painter.setTransform(place);
            painter.drawImage(0, 0, card);
            painter.end();
            // Qt weighs neighbours in sixteenths.
            for (qsizetype byte = 0; byte < ours.sizeInBytes(); ++byte)
                QCOMPARE_LT(std::abs(ours.constBits()[byte] - theirs.constBits()[byte]), 24);
        }
    }

    /// With CERE_FILMSTRIP set to a PNG file's path, this also saves a row of frames for each clip.
    void everyFrameFitsHerWindowAndHerOutline() {
        constexpr int columns = 10;
        constexpr int rows = static_cast<int>(Cue::Failed) + 1;
        const Figure figure{Puppet::shown(), 1};
        const auto size = figure.size();
        const auto origin = figure.toRig({});
        const double scale = 1 / (figure.toRig({1, 0}) - origin).x();
        Cutouts cutouts{Puppet::shown()};
        QImage film{size.width() * columns, size.height() * rows, QImage::Format_RGB32};
        film.fill(Qt::gray);
        for (int row = 0; row < rows; ++row) {
            const auto cue = static_cast<Cue>(row);
            Performance performance{rig(), 4};
            give(performance.director(), cue);
            Outline outline;
            outline.reset(size);
            for (int column = 0; column < columns; ++column) {
                if (cue == Cue::Carried)
                    performance.drag({0, 400}, column < columns / 2 ? 900 : -900);
                performance.advance(column < columns / 2 ? 90ms : 210ms);
                QImage frame{size, QImage::Format_ARGB32_Premultiplied};
                cutouts.paint(frame, performance.pose(), origin, scale);
                QPainter{&film}.drawImage(column * size.width(), row * size.height(), frame);

                outline.cover(frame);
                QPainter eraser{&frame};
                eraser.setClipRegion(outline.region() & frame.rect().adjusted(1, 1, -1, -1));
                eraser.setCompositionMode(QPainter::CompositionMode_Clear);
                eraser.fillRect(frame.rect(), Qt::transparent);
                eraser.end();
                const std::span left{frame.constBits(), static_cast<size_t>(frame.sizeInBytes())};
                QVERIFY2(std::ranges::max(left) < 8, qPrintable(json::nameOf(cue)));
            }
        }
        if (qEnvironmentVariableIsSet("CERE_FILMSTRIP"))
            QVERIFY(film.save(qEnvironmentVariable("CERE_FILMSTRIP")));
    }
};

QTEST_MAIN(MotionTest)
#include "motion_test.moc"
