#include "avatars/catalog.h"
#include "ui/avatars/loading/loader.h"
#include "ui/companion/flipbook.h"
#include "ui/controls/theme.h"

#include <QRandomGenerator>
#include <QTest>

using namespace cere;
using namespace cere::ui;
using avatars::PetState;

namespace {

/// Replaces or drops one value, at some depth.
QJsonValue spoiled(const QJsonValue& value, QRandomGenerator& random) {
    const QList<QJsonValue> oddities{QJsonValue::Null, -1,  0, 1e300, "root", "none", QJsonArray{},
                                     QJsonObject{},    true};
    if (auto object = value.toObject(); !object.isEmpty() && random.bounded(8) > 0) {
        const auto key = object.keys()[random.bounded(object.size())];
        object.insert(key, random.bounded(6) == 0 ? QJsonValue{QJsonValue::Undefined}
                                                  : spoiled(object[key], random));
        return object;
    }
    if (auto array = value.toArray(); !array.isEmpty() && random.bounded(8) > 0) {
        const auto index = random.bounded(array.size());
        array.replace(index, spoiled(array[index], random));
        return array;
    }
    return oddities[random.bounded(oddities.size())];
}

Sprites spritesOf(const QJsonObject& manifest, int rows) {
    QImage sheet{8 * 12, rows * 13, QImage::Format_ARGB32};
    sheet.fill(Qt::red);
    return *Sprites::cut(sheet, *avatars::layOutPet(manifest, sheet.size()));
}

} // namespace

class AvatarsTest : public QObject {
    Q_OBJECT
private slots:
    void anIdIsOneFolderNameWhateverThePackIsCalled() {
        const auto cutInAnEmoji = u"../../pet"_s.leftJustified(47, u'/') + u"\U0001F98A"_s;
        QCOMPARE(avatars::ownId(cutInAnEmoji), u"own:pet"_s);
        QCOMPARE(avatars::ownId(u"../My Pet"_s), u"own:my-pet"_s);
    }

    void aSpoiledRigIsRefusedOrCanBePosed() {
        const auto whole = *avatars::readPack(avatars::Folder{u":/assets/avatars/cere"_s});
        QRandomGenerator random{11};
        int refused = 0;
        constexpr int rounds = 120;
        for (int round = 0; round < rounds; ++round) {
            auto pack = whole;
            pack.manifest.fields = spoiled(pack.manifest.fields, random).toObject();
            const auto puppet = loadPuppet(pack);
            if (!puppet) {
                ++refused;
                continue;
            }
            const auto& rig = (*puppet)->rig();
            for (const auto& name : rig.description()["poses"_L1].toObject().keys()) {
                for (const auto& place : rig.transforms(rig.pose(name)))
                    QVERIFY(std::isfinite(place.determinant() + place.dx() + place.dy()));
            }
        }
        QVERIFY(refused > 0 && refused < rounds);
    }

    void aSpoiledManifestIsRefusedOrStaysOnItsSheet() {
        const auto whole =
            QJsonDocument::fromJson(R"({"frame": {"width": 32, "height": 16, "columns": 4, "rows": 3},
            "animations": {"wave": {"frames": [0, 11], "fps": 12, "loop": false, "fallback": "nap"},
                           "nap": {"frames": [5]}}})")
                .object();
        const QRect sheet{0, 0, 128, 48};
        QVERIFY(avatars::layOutPet(whole, sheet.size()));
        QRandomGenerator random{12};
        for (int round = 0; round < 3000; ++round) {
            const auto layout = avatars::layOutPet(spoiled(whole, random).toObject(), sheet.size());
            for (const auto& animation : layout.value_or(avatars::PetLayout{}).animations) {
                QVERIFY(animation.next.isEmpty() || layout->animations.contains(animation.next));
                for (const auto& [cell, time] : animation.frames)
                    QVERIFY(sheet.contains(layout->areaOf(cell)) && time >= 16ms);
            }
        }
    }

    void anAnimationHandsOverToItsFallback() {
        const QJsonObject wave{
            {"frames", QJsonArray{30, 31}}, {"fps", 60}, {"loop", false}, {"fallback", "review"}};
        const auto sprites = spritesOf({{"animations", QJsonObject{{"wave", wave}}}}, 9);
        Flipbook book{sprites};
        book.play(PetState::Waving, true);
        QList<int> cells{book.cell()};
        connect(&book, &Flipbook::turned, [&] { cells.append(book.cell()); });
        QTRY_VERIFY(cells.size() >= 4);
        QCOMPARE(cells.first(4), (QList{30, 31, 64, 65}));
    }

    void onlyAnIdlePetOfVersionTwoLooksAround() {
        const auto newer = spritesOf({}, 11);
        Flipbook book{newer};
        book.play(PetState::Idle, true);
        for (const auto& [towards, cell] :
             {std::pair{QPointF{0, -1}, 72}, {{1, 0}, 76}, {{0, 1}, 80}, {{-1, -1}, 86}}) {
            book.look(towards);
            QCOMPARE(book.cell(), cell);
        }
        book.play(PetState::Waiting, true);
        QCOMPARE(book.cell(), 48);

        const auto older = spritesOf({}, 9);
        Flipbook still{older};
        still.play(PetState::Idle, true);
        still.look(QPointF{1, 0});
        QCOMPARE(still.cell(), 0);
    }

    void ceresThemeIsTheDefault() { QVERIFY(Colors::from(Puppet::shown().rig().theme()) == Colors{}); }
};

QTEST_MAIN(AvatarsTest)
#include "avatars_test.moc"
