#include "seeded.h"

#include "ui/chat/markdown.h"
#include "ui/controls/theme.h"
#include "ui/link/rowmodel.h"
#include "ui/surfaces/placement.h"

#include <QAbstractItemModelTester>
#include <QRegularExpression>
#include <QTest>
#include <QTextDocumentFragment>

using namespace cere::ui;

namespace {

QString visibleText(const QString& source) {
    QString shown;
    for (const auto& block : markdown::parse(source))
        shown +=
            QTextDocumentFragment::fromHtml(block.markup + block.cells.join("")).toPlainText() + block.text;
    return shown;
}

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
    void htmlIsShownAsText() {
        for (const QString source :
             {"<nods> use vector<int> here", "a <br> b", "<img src=\"x\"> <!-- c -->", "&bogus; 1 < 2"})
            QCOMPARE(visibleText(source), source);
        QCOMPARE(visibleText("&lt;b&gt; &copy;"), "<b> ©");
    }

    void noInputMakesMarkupThatLoadsOrRunsAnything() {
        static const QRegularExpression tag{"<(/?)(\\w+)([^>]*)>"};
        static const QRegularExpression link{R"( href="(https?|mailto):[^"]*" style="[^"]*")"};
        const QStringList allowed{"p", "span", "a", "i", "s", "br"};
        const QStringList alphabet{
            "![", "[",     "](",  ")", "]: ", "http://h/", "file:///x",          "<img src=x>",
            "\"", "`",     "```", "*", "\n",  "\n\n",      "|a|b|\n|---|---|\n", "> ",
            "- ", "&#60;", "w"};
        QRandomGenerator random{1};
        for (int round = 0; round < 5000; ++round) {
            for (const auto& block : markdown::parse(randomText(random, alphabet, 25))) {
                for (const auto& found : tag.globalMatch(block.markup + block.cells.join(""))) {
                    QVERIFY2(allowed.contains(found.captured(2)), qPrintable(found.captured()));
                    QVERIFY(!found.captured().startsWith("<a ") || link.match(found.captured(3)).hasMatch());
                }
            }
        }
    }

    void aLinkThatCannotOpenShowsItsAddress() {
        QCOMPARE(visibleText("[run](file:///bin/sh)"), "run (file:///bin/sh)");
    }

    void aHugeParagraphBecomesSmallBlocksAndLosesNothing() {
        const auto source = QString{"word🙂"}.repeated(50'000);
        for (const auto& block : markdown::parse("**" + source + "x**"))
            QVERIFY(block.markup.size() < 3 * markdown::blockLimit);
        QCOMPARE(visibleText(source), source);
    }

    void listsKeepTheirMarkersAndDepth() {
        QStringList found;
        for (const auto& block : markdown::parse("3. a\n   - [x] b\n4. c"))
            found.append(block.marker + QString::number(block.indent));
        QCOMPARE(found, (QStringList{"3.1", "☑2", "4.1"}));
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
