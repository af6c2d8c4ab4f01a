#include "base/json.h"
#include "ui/companion/figure.h"
#include "ui/companion/underlay.h"

#include <QJsonArray>
#include <QPainter>
#include <QTemporaryDir>
#include <QTest>

using namespace cere;
using namespace cere::ui;

namespace {

constexpr auto builtIn = ":/assets/motions.json";

const Catalog& catalog() {
    static const auto loaded = Catalog::load(builtIn);
    return loaded;
}

const Rig& rig() {
    return Puppet::shown().rig();
}

QStringList castFiles() {
    QStringList files;
    for (const auto& id : QDir{":/assets/avatars"}.entryList())
        files.append(u":/assets/avatars/%1/%1.rig.json"_s.arg(id));
    return files;
}

bool isSituation(Cue cue) {
    return cue < Cue::Hovered;
}

bool isReaction(Cue cue) {
    return cue >= Cue::Greeting;
}

/// Gives the cue, if it was not the pointer leaving her.
std::optional<Cue> interrupt(Performance& performance, QRandomGenerator& random) {
    auto& director = performance.director();
    const auto cue = static_cast<Cue>(random.bounded(std::to_underlying(Cue::Moved) + 1));
    if (random.bounded(3) == 0) {
        director.setHandling({});
        director.setSituation(Cue::Resting);
        performance.setHeading({random.bounded(2.0) - 1, random.bounded(2.0) - 1});
        performance.setTemperament(
            {.intensity = random.bounded(101), .mood = static_cast<Mood>(random.bounded(11))});
        return {};
    }
    if (isSituation(cue))
        director.setSituation(cue);
    else if (isReaction(cue))
        director.react(cue);
    else
        director.setHandling(cue);
    return cue;
}

/// Where a point near each part's joint is.
QList<QPointF> landmarks(const Rig& rig, const Pose& pose) {
    const auto world = rig.transforms(pose);
    QList<QPointF> points;
    for (qsizetype part = 0; part < world.size(); ++part)
        points.append(world[part].map(rig.parts()[part].pivot + QPointF{0, 40}));
    return points;
}

QJsonObject withClipsChanged(const std::function<void(QJsonArray&)>& change) {
    auto description = readDescription(builtIn);
    auto clips = description["clips"].toArray();
    change(clips);
    description["clips"] = clips;
    return description;
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT
private slots:
    void theCatalogHasItsClipsAndNamesOnlyWhatRigsHave() {
        QCOMPARE(catalog().problem(), "");
        QCOMPARE(catalog().entries().size(), 76);
        const QJsonValue described = readDescription(":/assets/avatars/cere/cere.rig.json");
        for (const auto& entry : catalog().entries()) {
            for (const QJsonValue key : catalog().clip(entry.name)["keys"].toArray()) {
                const auto pose = key["pose"].toString();
                QVERIFY(described["poses"][catalog().section("poses"_L1)[pose]["from"].toString(pose)]
                            .isObject());
                QVERIFY(described["expressions"][key["expression"].toString("neutral")].isObject());
                auto names = key["parts"].toObject().keys();
                for (const QJsonValue swing : key["swings"].toArray())
                    names += swing["parts"].toObject().keys();
                for (const auto& name : names)
                    QVERIFY2(name == "trailing" || rig().indexOf(name) >= 0 ||
                                 rig().indexOf(name + "-l") >= 0,
                             qPrintable(name));
            }
        }
        for (int mood = 1; mood <= std::to_underlying(Mood::Sleepy); ++mood) {
            for (const auto& clip : catalog().manner(static_cast<Mood>(mood)).preferred)
                QVERIFY(catalog().profile("natural").gestures.contains(clip));
        }
    }

    void aDamagedCatalogIsSetAsideWithItsCause() {
        const QTemporaryDir folder;
        const auto problemWith = [&](const QByteArray& text) {
            QFile file{folder.filePath("motions.json")};
            if (file.open(QIODevice::WriteOnly))
                file.write(text);
            file.close();
            const auto loaded = Catalog::load(file.fileName(), catalog());
            return loaded.entries().size() == 76 ? loaded.problem() : u"clips were lost"_s;
        };
        const auto with = [](const QJsonObject& clip) {
            return json::serialise(withClipsChanged([&](auto& clips) { clips.append(clip); }));
        };
        QVERIFY(problemWith("{\n\"clips\": [,").contains("line 2"));
        QVERIFY(problemWith("").contains("line 1"));
        QVERIFY(problemWith("{}").contains("resting"));
        QVERIFY(problemWith(with({{"name", "rest"}})).contains("name of its own"));
        QVERIFY(problemWith(with({{"name", "mine"}, {"keys", QJsonArray{QJsonObject{{"pace", 900}}}}}))
                    .contains("mine: \"pace\" must be"));
        QVERIFY(problemWith(json::serialise(withClipsChanged([](auto& clips) {
                    clips.removeAt(1);
                }))).contains("idleCurious"));
        QCOMPARE(problemWith("\xef\xbb\xbf" +
                             QJsonDocument{readDescription(builtIn)}.toJson().replace("\n", "\r\n")),
                 "");
    }

    void withNoCatalogOrNoPartsSheStillStands() {
        const Catalog empty;
        const Rig bare{QJsonObject{{"parts", QJsonArray{QJsonObject{{"id", "root"}}}}}};
        QRandomGenerator random{6};
        Performance still{empty, rig(), 1};
        Performance flat{catalog(), bare, 1};
        const auto standing = landmarks(rig(), still.pose());
        for (int round = 0; round < 300; ++round) {
            for (auto* performance : {&still, &flat}) {
                interrupt(*performance, random);
                performance->advance(100ms);
            }
            QCOMPARE(flat.pose().size(), 1);
        }
        QCOMPARE_LT((landmarks(rig(), still.pose()).last() - standing.last()).manhattanLength(), 0.1);
    }

    void noInterruptionMakesAnyOfThemJump() {
        quint32 seed = 0;
        for (const auto& file : castFiles()) {
            const Rig rig{readDescription(file)};
            QRandomGenerator random{++seed};
            Performance performance{catalog(), rig, seed};
            auto before = landmarks(rig, performance.pose());
            QList<QPointF> lastStep(before.size());
            for (int tick = 0; tick < 4000; ++tick) {
                if (random.bounded(seed % 2 == 0 ? 20 : 200) == 0) {
                    interrupt(performance, random);
                    if (performance.director().playing() == Cue::Carried)
                        performance.drag({random.bounded(300) - 150.0, random.bounded(690.0)},
                                         random.bounded(4000) - 2000);
                    QCOMPARE(landmarks(rig, performance.pose()), before);
                }
                performance.advance(2ms);
                const auto now = landmarks(rig, performance.pose());
                for (qsizetype part = 0; part < now.size(); ++part) {
                    const auto step = now[part] - before[part];
                    // In the rig's units, of which three make a pixel. Neither place nor speed may leap.
                    if (step.manhattanLength() > 15 ||
                        (step - std::exchange(lastStep[part], step)).manhattanLength() > 2)
                        QFAIL(qPrintable(file + ' ' + rig.parts()[part].id + ' ' +
                                         performance.director().clipName()));
                }
                before = now;
            }
        }
    }

    void allTheirFeetStayPlantedInEveryStandingClip() {
        QCOMPARE(castFiles().size(), 20);
        for (const auto& file : castFiles()) {
            const Rig rig{readDescription(file)};
            const auto soles = [&](const Pose& pose) {
                const auto world = rig.transforms(pose);
                const auto sole = [&](qsizetype shin) {
                    return world[shin].map(QPointF{rig.parts()[shin].pivot.x(), rig.floor()});
                };
                return QLineF{sole(rig.indexOf("shin-l")), sole(rig.indexOf("shin-r"))};
            };
            QRandomGenerator random{1};
            Performance performance{catalog(), rig, 1};
            const auto standing = soles(rig.pose("rest"));
            for (const auto& entry : catalog().entries()) {
                if (catalog().clip(entry.name)["feet"] == "free")
                    continue;
                QVERIFY(performance.director().perform(entry.name));
                for (int frame = 0; frame < 3; ++frame) {
                    performance.advance(std::chrono::milliseconds{random.bounded(30, 200)});
                    const auto now = soles(performance.pose());
                    const double slip = std::max((now.p1() - standing.p1()).manhattanLength(),
                                                 (now.p2() - standing.p2()).manhattanLength());
                    QVERIFY2(slip < 3.0, qPrintable(u"%1 %2 %3"_s.arg(file, entry.name).arg(slip)));
                }
            }
        }
    }

    void anOldReactionNeverReturns() {
        QRandomGenerator random{2};
        Performance performance{catalog(), rig(), 2};
        auto& director = performance.director();
        for (int round = 0; round < 20'000; ++round) {
            const auto before = director.playing();
            std::optional<Cue> given;
            if (random.bounded(2) == 0)
                given = interrupt(performance, random);
            else
                director.advance(random.bounded(0.8));
            const auto now = director.playing();
            QVERIFY(now == before || now == given || !isReaction(now) ||
                    (now == Cue::Idling && before == Cue::Resting));
            QCOMPARE_GE(catalog().priority(now), catalog().priority(director.situation()));
        }
    }

    void aMoodMovesHerOnceInSixSecondsAndNeverAtWork() {
        Repertoire repertoire{catalog(), rig()};
        Director director{repertoire, 1};
        QVERIFY(!director.react(Cue::Moved));
        director.setTemperament({.mood = Mood::Surprised});
        for (const auto busy : {Cue::Thinking, Cue::Replying, Cue::UsingTools, Cue::Waiting, Cue::Troubled,
                                Cue::Disconnected}) {
            director.setSituation(busy);
            QVERIFY(!director.react(Cue::Moved));
        }
        director.setSituation(Cue::Listening);
        QCOMPARE(director.playing(), Cue::Listening);
        QVERIFY(director.react(Cue::Moved));
        QCOMPARE(director.clipName(), "doubleTake");
        director.advance(5.9);
        QVERIFY(!director.react(Cue::Moved));
        director.advance(0.2);
        QVERIFY(director.react(Cue::Moved));
    }

    void aBagDealsEachOnceAndFavoursThreeToOne() {
        QRandomGenerator random{3};
        const QStringList entries{"a", "b", "c", "d"};
        Bag bag{entries};
        QString last;
        int favouredFirst = 0;
        for (int round = 0; round < 4000; ++round) {
            QStringList dealt;
            while (dealt.size() < entries.size()) {
                dealt.append(bag.draw(random, {"a"}));
                QVERIFY(std::exchange(last, dealt.last()) != dealt.last());
            }
            dealt.sort();
            QCOMPARE(dealt, entries);
            favouredFirst += Bag{entries}.draw(random, {"a"}) == "a" ? 1 : 0;
        }
        QCOMPARE_LT(std::abs(favouredFirst - 2000), 120); // 3 tickets of 6.
    }

    void energyAndProfileChooseHerIdleGestures() {
        const auto gesturesInTenMinutes = [](const Temperament& temperament) {
            Repertoire repertoire{catalog(), rig()};
            Director director{repertoire, 4};
            director.setTemperament(temperament);
            QStringList played;
            for (int tenth = 0; tenth < 6000; ++tenth) {
                const auto before = director.playing();
                director.advance(0.1);
                if (before != Cue::Idling && director.playing() == Cue::Idling)
                    played.append(director.clipName());
            }
            return played;
        };
        QVERIFY(gesturesInTenMinutes({.energy = 0}).isEmpty());
        QCOMPARE_GT(gesturesInTenMinutes({}).size(), 15);
        QCOMPARE_GT(gesturesInTenMinutes({.energy = 100}).size(), 2 * gesturesInTenMinutes({}).size());
        for (const auto& clip : gesturesInTenMinutes({.profile = "calm"}))
            QVERIFY(catalog().profile("calm").gestures.contains(clip));
    }

    void sheNeedsFewFramesInEveryLastingSituation() {
        for (auto situation = Cue{}; isSituation(situation);
             situation = Cue{std::to_underlying(situation) + 1}) {
            if (situation == Cue::Roaming)
                continue;
            Performance performance{catalog(), rig(), 3};
            performance.director().setSituation(situation);
            const auto length = situation == Cue::Resting ? 300s : 40s;
            int frames = 0;
            for (auto time = 0ms; time < length; ++frames) {
                const auto wait = performance.untilNextFrame();
                performance.advance(wait);
                time += wait;
            }
            qInfo() << json::nameOf(situation) << frames / static_cast<double>(length.count());
            QCOMPARE_LT(frames / length.count(), situation == Cue::Resting ? 12 : 36);
        }
    }

    void herMouthFollowsHerVoice() {
        Performance performance{catalog(), rig(), 1};
        QStringList shapes;
        for (const auto level : {std::optional{0.0}, {0.3}, {0.9}, std::optional<double>{}}) {
            performance.setMouth(mouthFor(level));
            shapes.append(performance.pose()[rig().indexOf("mouth")].variant);
        }
        QCOMPARE(shapes, (QStringList{"neutral", "small-open", "wide-open", "smirk"}));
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

    /// With CERE_FILMSTRIP set to a folder, this also saves a row of frames for each clip, and
    /// CERE_FILMSTRIP_AVATAR names another puppet than Cere.
    void everyFrameFitsHerWindowAndHerOutline() {
        const auto folder = qEnvironmentVariable("CERE_FILMSTRIP");
        const int columns = folder.isEmpty() ? 2 : 8;
        Puppet puppet{
            u":/assets/avatars/%1/%1.rig.json"_s.arg(qEnvironmentVariable("CERE_FILMSTRIP_AVATAR", "cere"))};
        const Figure figure{puppet, 1};
        const auto size = figure.size();
        const auto origin = figure.toRig({});
        const double scale = 1 / (figure.toRig({1, 0}) - origin).x();
        Cutouts cutouts{puppet};
        for (const auto& entry : catalog().entries()) {
            QImage film{size.width() * columns, size.height(), QImage::Format_RGB32};
            film.fill(Qt::gray);
            Performance performance{catalog(), puppet.rig(), 4};
            performance.director().perform(entry.name);
            Outline outline;
            outline.reset(size);
            for (int column = 0; column < columns; ++column) {
                if (entry.intent == Cue::Carried)
                    performance.drag({0, 400}, column < columns / 2 ? 900 : -900);
                performance.advance((column < columns / 2 ? 960ms : 2240ms) / columns);
                QImage frame{size, QImage::Format_ARGB32_Premultiplied};
                cutouts.paint(frame, performance.pose(), origin, scale);
                QPainter{&film}.drawImage(column * size.width(), 0, frame);

                outline.cover(frame);
                QPainter eraser{&frame};
                eraser.setClipRegion(outline.region() & frame.rect().adjusted(1, 1, -1, -1));
                eraser.setCompositionMode(QPainter::CompositionMode_Clear);
                eraser.fillRect(frame.rect(), Qt::transparent);
                eraser.end();
                const std::span left{reinterpret_cast<const QRgb*>(frame.constBits()),
                                     static_cast<size_t>(frame.sizeInBytes() / 4)};
                QVERIFY2(qAlpha(std::ranges::max(left)) < 8, qPrintable(entry.name));
            }
            if (!folder.isEmpty())
                QVERIFY(film.save(folder + '/' + entry.name + ".png"));
        }
    }
};

QTEST_MAIN(MotionTest)
#include "motion_test.moc"
