#include "ui/controls/theme.h"
#include "ui/link/matching.h"
#include "ui/link/rowmodel.h"
#include "ui/surfaces/placement.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QTest>

using namespace cere::ui;

namespace {

double contrast(const QColor& one, const QColor& other) {
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return (0.2126 * linear(colour.redF())) + (0.7152 * linear(colour.greenF())) +
               (0.0722 * linear(colour.blueF())) + 0.05;
    };
    return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

} // namespace

class ViewLogicTest : public QObject {
    Q_OBJECT
private slots:
    void aTitleMatchComesBeforeAMention() {
        QVERIFY(matchScore("cafe", "Café") > matchScore("cafe", "Le café noir"));
        QVERIFY(matchScore("cafe", "Le café noir") > matchScore("cafe", "Tea", "not from a CAFE"));
        QCOMPARE(matchScore("cafe absent", "Café"), 0);
    }

    void aRowModelFollowsAnyList() {
        RowModel model{{"key", "value"}, nullptr};
        const QAbstractItemModelTester tester{&model};
        QRandomGenerator random{2};
        QList<int> keys{0, 1, 2, 3, 4, 5, 6};
        for (int round = 0; round < 500; ++round) {
            std::shuffle(keys.begin(), keys.end(), random);
            QList<RowModel::Row> rows;
            for (const int key : keys.first(random.bounded(8)))
                rows.append({key, random.bounded(3)});
            model.assign(rows);

            QList<RowModel::Row> shown;
            for (int row = 0; row < model.rowCount(); ++row)
                shown.append({model.index(row).data(Qt::UserRole), model.index(row).data(Qt::UserRole + 1)});
            QCOMPARE(shown, rows);
        }
    }

    void thePanelIsAlwaysOnScreen() {
        QRandomGenerator random{3};
        for (int round = 0; round < 2000; ++round) {
            const QRect screen{random.bounded(-2000, 2000), 0, random.bounded(300, 4000),
                               random.bounded(300, 2000)};
            const QRect pet{random.bounded(-3000, 6000), random.bounded(-500, 2500), 190, 230};
            QVERIFY(screen.contains(placement::beside(pet, {440, 660}, screen)));
        }
    }

    void textAndEdgesHaveEnoughContrast() {
        const auto& theme = Theme::instance();
        for (const auto& ground : {theme.background, theme.surface, theme.surfaceRaised}) {
            for (const auto& ink :
                 {theme.text, theme.textMuted, theme.accent, theme.success, theme.warning, theme.danger})
                QVERIFY(contrast(ink, ground) >= 4.5);
        }
        QVERIFY(contrast(theme.textOnAccent, theme.accent) >= 4.5);
        QVERIFY(contrast(theme.controlEdge, theme.surface) >= 3);
    }
};

int main(int argc, char** argv) {
    const QGuiApplication application{argc, argv};
    ViewLogicTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "viewlogic_test.moc"
