#include "base/alarm.h"
#include "broker/desktop/desktopentries.h"
#include "broker/permissions/gate/gate.h"
#include "protocol/timers.h"
#include "seeded.h"

#include <QTest>

using namespace cere;
using namespace cere::protocol;

namespace {

template <class Enum>
QList<Enum> every() {
    QList<Enum> all;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
        [&](auto each) { all.append(each.value); });
    return all;
}

/// One row of the gate's table.
struct Situation {
    enum Fact {
        Enabled,
        Paused,
        Tools,
        ReadOnly,
        ReadsOnly,
        Temporary,
        Broad,
        Granted,
        SkipCli,
        SkipComputer,
        CliLease,
        ComputerLease,
        Admitted,
        FactCount
    };

    ActorKind kind;
    Category category;
    Risk risk;
    unsigned facts;

    bool has(Fact fact) const { return (facts >> fact & 1U) != 0; }

    Actor actor() const {
        return {.kind = kind,
                .conversation = {.id = u"c"_s,
                                 .project = u"/p"_s,
                                 .temporary = has(Temporary),
                                 .readOnly = has(ReadOnly),
                                 .tools = has(Tools)}};
    }

    gate::Policy policy() const {
        gate::Policy policy{.paused = has(Paused),
                            .broad = has(Broad),
                            .skipCli = has(SkipCli),
                            .skipComputer = has(SkipComputer),
                            .now = 100};
        if (has(Enabled))
            policy.enabled = {category};
        if (has(Granted))
            policy.authority.grants = {{.project = u"/p"_s, .category = category, .expiresAt = 101}};
        if (has(CliLease) || has(ComputerLease))
            policy.authority.leases = {{.project = u"/p"_s,
                                        .conversations = {u"c"_s},
                                        .cli = has(CliLease),
                                        .computer = has(ComputerLease),
                                        .expiresAt = 101}};
        if (has(Admitted))
            policy.authority.guestProjects = {u"/p"_s};
        return policy;
    }

    Basis ruling(const gate::Policy& given) const {
        return gate::decide(actor(), {.category = category, .risk = risk, .readsOnly = has(ReadsOnly)},
                            given);
    }

    bool isKnowledge() const { return category == Category::Web || category == Category::Memory; }

    /// The rules as docs/security.md states them.
    bool isPossible() const {
        const bool stores =
            QList{Category::Timers, Category::Capture, Category::Memory, Category::Delegation}.contains(
                category);
        if (has(Paused) || (has(ReadOnly) && !has(ReadsOnly)))
            return false;
        if (kind == ActorKind::Guest)
            return category == Category::Memory && has(Admitted);
        if ((has(Temporary) && stores) || (category == Category::Delegation && kind == ActorKind::Agent))
            return false;
        return isKnowledge() || (has(Enabled) && (kind == ActorKind::Agent || has(Tools)));
    }

    bool isUnasked() const {
        const bool isCli = category == Category::Scripts || category == Category::Delegation;
        const bool powered = has(isCli ? CliLease : ComputerLease);
        const bool skipped = has(isCli ? SkipCli : SkipComputer) && risk != Risk::Critical;
        const bool granted = has(Broad) && has(Granted) && risk == Risk::Sensitive;
        return risk == Risk::Routine || (!isKnowledge() && (powered || skipped || granted));
    }
};

desktop::Audience viennese() {
    return {.locales = {"de_AT", "de"}, .desktops = {u"Hyprland"_s}};
}

} // namespace

class GateTest : public QObject {
    Q_OBJECT
private slots:
    void theWholeTableFollowsTheRules() {
        for (const auto kind : every<ActorKind>()) {
            for (const auto category : every<Category>()) {
                for (unsigned facts = 0; facts < 1U << Situation::FactCount; ++facts) {
                    Situation row{kind, category, Risk::Routine, facts};
                    const auto policy = row.policy();
                    for (const auto risk : {Risk::Routine, Risk::Sensitive, Risk::Reviewed, Risk::Critical}) {
                        row.risk = risk;
                        const auto basis = row.ruling(policy);
                        if (denies(basis) == row.isPossible() ||
                            allows(basis) != (row.isPossible() && row.isUnasked())) {
                            QFAIL(qPrintable(u"%1 %2 %3 %4: %5"_s.arg(
                                json::nameOf(kind), json::nameOf(category), json::nameOf(risk),
                                QString::number(facts, 2), json::nameOf(basis))));
                        }
                    }
                }
            }
        }
    }

    void aGrantOrALeaseCoversNothingBesideItself() {
        const unsigned facts = 1U << Situation::Enabled | 1U << Situation::Broad | 1U << Situation::Granted;
        const Situation granted{ActorKind::Agent, Category::Files, Risk::Sensitive, facts};
        const Situation leased{ActorKind::Agent, Category::Scripts, Risk::Sensitive,
                               1U << Situation::Enabled | 1U << Situation::CliLease};
        const auto with = [](const Situation& row, auto change) {
            auto policy = row.policy();
            change(policy);
            return std::pair{row.ruling(policy), gate::decideOwnTools(row.actor().conversation, policy)};
        };
        const std::pair asks{Basis::Asked, Basis::Asked};
        QVERIFY(with(granted, [](auto&) {}) == std::pair(Basis::Granted, Basis::Asked));
        QVERIFY(with(granted, [](auto& policy) { policy.now = 101; }) == asks);
        QVERIFY(with(granted, [](auto& policy) { policy.authority.grants[0].project = u"/"_s; }) == asks);
        QVERIFY(with(granted,
                     [](auto& policy) { policy.authority.grants[0].category = Category::Windows; }) == asks);
        QVERIFY(with(leased, [](auto&) {}) == std::pair(Basis::Powered, Basis::Powered));
        QVERIFY(with(leased, [](auto& policy) { policy.now = 101; }) == asks);
        QVERIFY(with(leased, [](auto& policy) { policy.authority.leases[0].project = u"/p2"_s; }) == asks);
        QVERIFY(with(leased, [](auto& policy) { policy.authority.leases[0].conversations[0] = u"d"_s; }) ==
                asks);
    }

    void anAlarmRingsOnceForItsLatestSetting() {
        int rings = 0;
        Alarm alarm{[&] { ++rings; }};
        alarm.set(1);
        alarm.set(std::nullopt);
        QTest::qWait(5);
        QCOMPARE(rings, 0);
        alarm.set(QDateTime::currentMSecsSinceEpoch() + 5);
        QTRY_COMPARE(rings, 1);
    }

    void lengthsOfTimeAreReadAsPeopleTypeThem() {
        const QList<std::pair<const char*, qint64>> lengths{{"25", 1500},
                                                            {" 25 Min ", 1500},
                                                            {"90s", 90},
                                                            {"1h30", 5400},
                                                            {"1 hour 30 minutes", 5400},
                                                            {"1.5h", 5400},
                                                            {"1,5 h", 5400},
                                                            {"4:30", 270},
                                                            {"1:02:03", 3723},
                                                            {"2d", 172'800},
                                                            {"1m 5 secs", 65},
                                                            {"", 0},
                                                            {"0", 0},
                                                            {"-5", 0},
                                                            {"8d", 0},
                                                            {"4:75", 0},
                                                            {"1,000", 0},
                                                            {"5 5", 0},
                                                            {"1m30", 0},
                                                            {"tea", 0}};
        for (const auto& [typed, seconds] : lengths)
            QVERIFY2(parseDuration(QString::fromUtf8(typed)).value_or(0) == seconds, typed);
        QRandomGenerator random{7};
        for (int round = 0; round < 2000; ++round) {
            const qint64 seconds = 1 + random.bounded(round % 2 == 0 ? 4000 : longestTimer);
            QCOMPARE(parseDuration(clockText(seconds)).value_or(0), seconds);
        }
    }

    void aDesktopFileIsReadHoweverItWasSaved() {
        const QByteArray clean =
            "# Comment\n[Desktop Entry]\nType=Application\nName[de]=Notiz\nName=Note\nName[fr]=Billet\n"
            "Comment=One\\stwo\\\\s\nExec=note %U\nOnlyShowIn=GNOME;Hyprland;\n\n[Desktop Action "
            "new]\nName=New\nNoDisplay=true\n";
        for (const QByteArray& saved :
             {clean, QByteArray{clean}.replace("\n", "\r\n"), QByteArray{clean}.replace("=", " = "),
              QByteArray{"\xEF\xBB\xBF" + clean.sliced(10)}}) {
            const auto entry =
                desktop::parseDesktopEntry(saved, viennese()).value_or(desktop::DesktopEntry{});
            QCOMPARE(entry.application.name, u"Notiz"_s);
            QCOMPARE(entry.application.comment, u"One two\\s"_s);
            QCOMPARE(entry.command, u"note %U"_s);
        }
        for (const char* hiding :
             {"NotShowIn=Hyprland;", "OnlyShowIn=KDE;", "Hidden=true", "TryExec=/no/such", "Type=Link"}) {
            const QByteArray text =
                "[Desktop Entry]\nType=Application\nName=A\nExec=a\n" + QByteArray{hiding};
            QVERIFY2(!desktop::parseDesktopEntry(text, viennese()), hiding);
        }
    }

    void aNameIsAlwaysOneLineOfText() {
        const auto alphabet = u"Name|Name[de]|[|]|=|\\|\\n|\n|\r| |é|#"_s.split(u'|');
        QRandomGenerator random{11};
        for (int round = 0; round < 5000; ++round) {
            const auto text =
                u"[Desktop Entry]\nType=Application\nExec=a\nName="_s + randomText(random, alphabet, 14);
            if (const auto entry = desktop::parseDesktopEntry(text.toUtf8(), viennese()))
                QVERIFY(!entry->application.name.isEmpty() && !entry->application.name.contains(u'\n'));
        }
    }
};

QTEST_GUILESS_MAIN(GateTest)
#include "gate_test.moc"
