#include "base/sql/database.h"
#include "broker/memory/search/words.h"
#include "broker/memory/store/claims.h"
#include "broker/memory/store/erasures.h"
#include "broker/memory/store/library.h"
#include "broker/memory/store/observations.h"
#include "broker/memory/store/proposals.h"
#include "protocol/citations.h"
#include "seeded.h"

#include <QTemporaryDir>
#include <QTest>

#include <bitset>

using namespace cere;
using namespace cere::memory;
using namespace cere::protocol;

namespace {

const auto project = u"/project"_s;

/// A store with no thread, which does not wait for the disk.
struct TestStore {
    TestStore() {
        connection->executeScript(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
        for (const char* script : migrations())
            connection->executeScript(script);
    }

    MemoryItem say(const QString& text, SourceRole role = SourceRole::User, bool localOnly = false) {
        return saveNote(db, project, {.role = role, .text = text, .localOnly = localOnly}).value();
    }
    Result<QString> claim(const MemoryItem& source, const Claim& claim) {
        const auto row = change(db, "test", [&](const Change& change) {
            return assertClaim(change, findObservation(db, 1, source.id), claim, Standing::Stated);
        });
        return row ? Result<QString>{db.text("SELECT uuid FROM claims WHERE id = ?", {*row})}
                   : fail(row.error());
    }
    QList<Fact> facts(std::optional<qint64> at = {}, std::optional<qint64> revision = {}) {
        return graphOf(db, {.project = project, .at = at, .revision = revision}).facts;
    }
    void forget(const QString& id) {
        const auto records =
            withDependants(db, findTargets(db, {.project = project, .ids = {id}}).value(), nullptr);
        QVERIFY(erase(db, registry, records.value(), false));
    }
    QStringList recall(const QString& text, bool includesLocal = true) {
        QStringList found;
        for (const auto& item :
             Library{}.recall(db, {.project = project, .text = text, .includesLocal = includesLocal}).items)
            found.append(item.text);
        return found;
    }

    QTemporaryDir folder;
    std::unique_ptr<Connection> connection = Connection::open(folder.filePath(u"memory.sqlite"_s)).value();
    Connection& db = *connection;
    Registry registry{folder.filePath(u"registry"_s)};
};

Claim version(const QString& subject, const QString& value, const QString& quote = u"said"_s) {
    return {.subject = {subject}, .predicate = Predicate::HasVersion, .object = {value}, .quote = {quote}};
}

Claim during(Claim claim, const QString& from, const QString& to = {}) {
    claim.validFrom = {from};
    claim.validTo = {to};
    return claim;
}

QStringList wordsOf(const QString& text) {
    QStringList words;
    forEachWord(text.toStdString(),
                [&](const Word& word) { words.append(QString::fromStdString(std::string{word.text})); });
    return words;
}

/// The rules for one single-valued predicate, written as plainly as can be, over a world of five days.
struct NaiveMemory {
    static constexpr int days = 5;
    struct Belief {
        QString id;
        QString subject;
        QString value;
        std::bitset<days> holds;
        QMap<QString, SourceRole> witnesses;
        bool confirmed = false;

        SourceRole authority() const { return confirmed ? SourceRole::User : std::ranges::max(witnesses); }
    };
    struct Link {
        QString id;
        QString first;
        QString second;
        Sameness sameness;
    };

    bool same(const QString& one, const QString& other) const {
        QList<QSet<QString>> groups{{u"x"_s}, {u"y"_s}, {u"z"_s}};
        const auto groupOf = [&](const QString& name) {
            return std::ranges::find_if(groups, [&](const auto& group) { return group.contains(name); });
        };
        for (const auto& link : links) {
            const auto united = *groupOf(link.first) + *groupOf(link.second);
            const bool isBarred = std::ranges::any_of(links, [&](const Link& each) {
                return each.sameness == Sameness::NotSame && united.contains(each.first) &&
                       united.contains(each.second);
            });
            if (link.sameness == Sameness::Same && !isBarred) {
                groups.removeIf([&](const auto& group) { return united.contains(group); });
                groups.append(united);
            }
        }
        return groupOf(one) == groupOf(other);
    }
    bool rivals(const Belief& one, const Belief& other) const {
        return same(one.subject, other.subject) && one.value != other.value &&
               other.authority() > SourceRole::Assistant;
    }
    FactStatus statusOf(const Belief& belief, int day) const {
        const auto any = [&](const Belief& of, const auto& test) {
            return std::ranges::any_of(beliefs, [&](const Belief& each) {
                return each.holds[day] && rivals(of, each) && test(each);
            });
        };
        const auto isOverruled = [&](const Belief& one) {
            return any(one, [&](const Belief& each) { return each.authority() > one.authority(); });
        };
        if (isOverruled(belief))
            return FactStatus::Overruled;
        return any(belief,
                   [&](const Belief& each) {
                       return each.authority() == belief.authority() && !isOverruled(each);
                   })
                   ? FactStatus::Disputed
                   : FactStatus::Accepted;
    }
    QMap<QString, FactStatus> view(int day) const {
        QMap<QString, FactStatus> seen;
        for (const auto& belief : beliefs) {
            if (belief.holds[day] && belief.authority() > SourceRole::Assistant)
                seen.insert(belief.id, statusOf(belief, day));
        }
        return seen;
    }

    QList<Belief> beliefs;
    QList<Link> links;
};

/// Does the same random things to a store and to the naive model, which it copies at every revision.
class Trial {
public:
    explicit Trial(quint32 seed) : m_random(seed) {
        // These keep every entity alive through any forgetting.
        for (const auto& subject : m_subjects) {
            auto claim = version(subject, u"anchor"_s);
            claim.predicate = Predicate::Decided;
            QVERIFY(m_store.claim(m_store.say(u"said"_s, SourceRole::Assistant), claim));
        }
    }

    void step() {
        const int choice = m_random.bounded(10);
        if (choice < 5)
            assertOne();
        else if (choice < 7)
            correctOne();
        else if (choice < 9)
            decideOrRevert();
        else
            forgetOne();
        m_history.insert(latestRevision(m_store.db), m_model);
    }

    void checkEveryView() {
        for (const auto [revision, model] : m_history.asKeyValueRange()) {
            for (int day = 0; day < NaiveMemory::days; ++day) {
                QMap<QString, FactStatus> seen;
                for (const auto& fact : m_store.facts(parseTime(dateOf(day)), revision)) {
                    if (fact.status != FactStatus::Candidate)
                        seen.insert(fact.id, fact.status);
                }
                QCOMPARE(seen, model.view(day));
            }
        }
        QVERIFY(!m_store.db.takeError());
    }

private:
    static QString dateOf(int day) { return u"2025-01-0%1"_s.arg(day + 1); }
    template <class List>
    auto pick(const List& list) {
        return list[m_random.bounded(list.size())];
    }

    Claim randomClaim(NaiveMemory::Belief& belief) {
        const int from = m_random.bounded(NaiveMemory::days);
        const int to =
            m_random.bounded(2) == 0 ? NaiveMemory::days : m_random.bounded(from + 1, NaiveMemory::days + 1);
        for (int day = from; day < to; ++day)
            belief.holds.set(day);
        return during(version(belief.subject, belief.value), dateOf(from), dateOf(to));
    }

    void assertOne() {
        NaiveMemory::Belief belief{.subject = pick(m_subjects),
                                   .value = QString::number(m_random.bounded(2))};
        const auto source = m_store.say(u"said"_s, static_cast<SourceRole>(m_random.bounded(4)));
        belief.id = m_store.claim(source, randomClaim(belief)).value();
        auto known = std::ranges::find_if(m_model.beliefs, [&](const auto& each) {
            return each.subject == belief.subject && each.value == belief.value && each.holds == belief.holds;
        });
        if (known == m_model.beliefs.end())
            known = m_model.beliefs.insert(known, belief);
        QCOMPARE(known->id, belief.id);
        known->witnesses.insert(source.id, source.role);
    }

    void correctOne() {
        auto facts = m_store.facts(parseTime(dateOf(m_random.bounded(NaiveMemory::days))));
        facts.removeIf([](const Fact& each) { return each.predicate != Predicate::HasVersion; });
        if (facts.isEmpty())
            return;
        const auto old = pick(facts);
        NaiveMemory::Belief belief{
            .subject = old.subject.name, .value = QString::number(m_random.bounded(3)), .confirmed = true};
        const auto source = m_store.say(u"said"_s);
        StateParams params{.project = project,
                           .claim = randomClaim(belief),
                           .source = source.id,
                           .corrects = old.id,
                           .revision = old.revision};
        belief.id = saveFact(m_store.db, params).value().id;
        belief.witnesses.insert(source.id, source.role);
        QCOMPARE(saveFact(m_store.db, params).error().code, ErrorCode::Conflict);
        for (auto& each : m_model.beliefs) {
            if (each.id == old.id || m_model.rivals(belief, each))
                each.holds &= ~belief.holds;
        }
        m_model.beliefs.append(belief);
    }

    void decideOrRevert() {
        if (!m_model.links.isEmpty() && m_random.bounded(3) == 0) {
            QVERIFY(
                undoIdentity(m_store.db, m_model.links.takeAt(m_random.bounded(m_model.links.size())).id));
            return;
        }
        auto pair = m_subjects;
        pair.removeOne(pick(m_subjects));
        const auto idOf = [&](const QString& name) {
            return m_store.db.text("SELECT uuid FROM entities WHERE name = ?", {name});
        };
        const auto sameness =
            pick(QList{Sameness::Same, Sameness::Same, Sameness::NotSame, Sameness::Possible});
        const auto made = recordIdentity(
            m_store.db,
            {.project = project, .first = idOf(pair[0]), .second = idOf(pair[1]), .sameness = sameness});
        m_model.links.append(
            {.id = made.value().id, .first = pair[0], .second = pair[1], .sameness = sameness});
    }

    void forgetOne() {
        if (m_model.beliefs.isEmpty())
            return;
        const auto victim = pick(m_model.beliefs);
        const bool wholeFact = m_random.bounded(2) == 0;
        const auto sources = wholeFact ? victim.witnesses.keys() : QStringList{pick(victim.witnesses.keys())};
        m_store.forget(wholeFact ? victim.id : sources.first());
        const auto drop = [&](NaiveMemory& model) {
            for (auto& belief : model.beliefs)
                belief.witnesses.removeIf(
                    [&](QMap<QString, SourceRole>::iterator each) { return sources.contains(each.key()); });
            model.beliefs.removeIf([](const auto& belief) { return belief.witnesses.isEmpty(); });
        };
        drop(m_model);
        std::ranges::for_each(m_history, drop);
    }

    const QStringList m_subjects{u"x"_s, u"y"_s, u"z"_s};
    QRandomGenerator m_random;
    TestStore m_store;
    NaiveMemory m_model;
    QMap<qint64, NaiveMemory> m_history;
};

} // namespace

class MemoryTest : public QObject {
    Q_OBJECT
private slots:
    void aChangeIsOneRevisionAndIsFoundAtOnce() {
        TestStore store;
        Library library;
        for (const auto& word : {u"heron"_s, u"osprey"_s}) {
            const auto before = latestRevision(store.db);
            store.say(word);
            QCOMPARE(latestRevision(store.db), before + 1);
            QCOMPARE(library.recall(store.db, {.project = project, .text = word}).items.size(), 1);
        }
    }

    void aClaimNeedsAnExactQuotationAndItsProperForm() {
        TestStore store;
        const auto source = store.say(u"Größe: the api is at 4"_s);
        const auto revision = latestRevision(store.db);
        auto ownedByFile = version(u"api"_s, u"x"_s, u"api"_s);
        ownedByFile.predicate = Predicate::OwnedBy;
        ownedByFile.objectType = EntityType::File;
        for (const auto& bad :
             {version(u"api"_s, u"4"_s, u"The api"_s), ownedByFile,
              during(version(u"api"_s, u"4"_s, u"api"_s), u"2025-01-01"_s, u"2025-01-01"_s)})
            QVERIFY(!store.claim(source, bad));
        QCOMPARE(latestRevision(store.db), revision);
        QVERIFY(store.claim(source, version(u"api"_s, u"4"_s, u"api is at 4"_s)));
        QCOMPARE(store.facts()[0].witnesses[0].quote, u"api is at 4"_s);
    }

    void neitherRepetitionNorAnyoneButAToolGivesAuthority() {
        TestStore store;
        for (int round = 0; round < 5; ++round)
            QVERIFY(store.claim(store.say(u"said"_s, SourceRole::Assistant), version(u"api"_s, u"4"_s)));
        QCOMPARE(store.facts()[0].status, FactStatus::Candidate);

        auto success = version(u"ci"_s, u"deploying"_s);
        success.predicate = Predicate::SucceededAt;
        QVERIFY(store.claim(store.say(u"said"_s), success));
        const auto fact = store.facts()[0];
        QCOMPARE(fact.status, FactStatus::Candidate);
        QVERIFY(!commit(store.db, "test", [&](const Change& change) {
            return applyRuling(change, {.project = project, .fact = fact.id, .revision = fact.revision});
        }));
        QVERIFY(store.claim(store.say(u"said"_s, SourceRole::Tool), success));
        QCOMPARE(store.facts()[0].status, FactStatus::Accepted);
    }

    void aCorrectionKeepsThePastOnBothClocks() {
        TestStore store;
        QVERIFY(store.claim(store.say(u"said"_s), during(version(u"api"_s, u"A"_s), u"2025-01-01"_s)));
        const auto old = store.facts()[0];
        QVERIFY(saveFact(store.db, {.project = project,
                                    .claim = during(version(u"api"_s, u"B"_s), u"2025-03-01"_s),
                                    .corrects = old.id,
                                    .revision = old.revision}));
        const auto revision = latestRevision(store.db);
        QCOMPARE(store.facts(parseTime(u"2025-02-01"_s), revision)[0].value, u"A"_s);
        QCOMPARE(store.facts(parseTime(u"2025-04-01"_s), revision)[0].value, u"B"_s);
        QCOMPARE(store.facts(parseTime(u"2025-04-01"_s), revision - 1)[0].value, u"A"_s);
    }

    void noDateIsGuessed() {
        TestStore store;
        QVERIFY(store.claim(store.say(u"said"_s), during(version(u"api"_s, u"4"_s), u"last spring"_s)));
        const auto fact = store.facts()[0];
        QCOMPARE(fact.status, FactStatus::Candidate);
        QVERIFY(!fact.validFrom && !fact.validTo);
    }

    void bothSidesOfADisputeAreRecalledUntilAPersonDecides() {
        TestStore store;
        for (const auto& value : {u"4"_s, u"5"_s})
            QVERIFY(store.claim(store.say(u"said"_s), version(u"api"_s, value)));
        QCOMPARE(store.recall(u"api"_s).filter(u"version"_s).size(), 2);
        const auto fact = store.facts()[0];
        QVERIFY(commit(store.db, "test", [&](const Change& change) {
            return applyRuling(
                change,
                {.project = project, .fact = fact.id, .revision = fact.revision, .ruling = Ruling::Prefer});
        }));
        QCOMPARE(store.recall(u"api"_s).filter(u"version"_s), QStringList{u"api has version 5"_s});
    }

    void aLocalFactIsNoSteppingStoneAndALocalTurnNoNeighbour() {
        TestStore store;
        auto link = version(u"checkout"_s, u"ledger"_s);
        link.predicate = Predicate::DependsOn;
        link.objectType = EntityType::Concept;
        QVERIFY(store.claim(store.say(u"said"_s, SourceRole::User, true), link));
        QVERIFY(store.claim(store.say(u"said"_s), version(u"ledger"_s, u"7"_s)));
        QVERIFY(store.recall(u"checkout"_s).contains(u"ledger has version 7"_s));
        QCOMPARE(store.recall(u"checkout"_s, false), QStringList{});

        QVERIFY(capture(store.db, project, u"talk"_s,
                        {{.text = u"Which bird?"_s, .message = 1},
                         {.text = u"Osprey"_s, .message = 2, .localOnly = true}}));
        QCOMPARE(store.recall(u"bird"_s).size(), 2);
        QCOMPARE(store.recall(u"bird"_s, false), QStringList{u"Which bird?"_s});
        QCOMPARE(store.recall(u"osprey"_s, false), QStringList{});
    }

    void aLateResultForWhatWasErasedIsDropped() {
        TestStore store;
        const auto source = store.say(u"said"_s);
        adoptEmbedder(store.db, u"model"_s, {{1, 0}});
        const auto next = nextToEmbed(store.db, 1, true);
        store.forget(source.id);
        store.say(u"said"_s);
        storeVectors(store.db, u"model"_s, next.rows, {{1, 0}});
        const auto answer =
            json::serialise(QJsonObject{{"facts", QJsonArray{json::write(version(u"api"_s, u"4"_s))}}});
        QCOMPARE(takeExtraction(store.db, next.rows[0], QString::fromUtf8(answer)).value().rows, 0);
        QCOMPARE(store.db.integer("SELECT count(*) FROM vectors"), 0);
    }

    void aReplayFindsDependantsThatTheRegistryDoesNotName() {
        TestStore store;
        const auto source = store.say(u"said"_s);
        QVERIFY(store.claim(source, version(u"api"_s, u"4"_s)));
        QVERIFY(store.registry.append({.erasure = newUuid(), .ids = {source.id}}));
        for (int start = 0; start < 2; ++start)
            QVERIFY(replay(store.db, store.registry));
        QCOMPARE(store.db.integer("SELECT (SELECT count(*) FROM claims) + (SELECT count(*) FROM entities)"),
                 0);
        QCOMPARE(listErasures(store.db).size(), 1);
        QVERIFY(store.registry.isPurgeDue());
    }

    void everyViewAgreesWithANaiveModel() {
        for (quint32 seed = 0; seed < 12 && !QTest::currentTestFailed(); ++seed) {
            Trial trial{seed};
            for (int step = 0; step < 25; ++step)
                trial.step();
            trial.checkEveryView();
        }
    }

    void identifiersGiveTheirPartsAndThemselves() {
        QCOMPARE(wordsOf(u"parseSSLUrl(APIs)"_s).join(u' '), u"parse ssl url parsesslurl apis"_s);
        QCOMPARE(wordsOf(u"a/b_c.h C++ Ünï"_s).join(u' '), u"a b c bc a.bc h bc.h c++ uni"_s);
    }

    void anyTextIsFoundByItselfAndSplitWithoutLoss() {
        QRandomGenerator random{1};
        const auto alphabet = u"ab|Cd|7| |\n|. |_|-|/|+|é|é|ß|я|数|の|🙂|‍|["_s.split(u'|');
        for (int round = 0; round < 200; ++round) {
            const auto text = randomText(random, alphabet, round % 20 == 0 ? 3000 : 30) + u" heron"_s;
            QVERIFY(!wordsOf(text).contains(QString{}));
            QCOMPARE(wordsOf(text.normalized(QString::NormalizationForm_D)), wordsOf(text));
            PassageIndex index;
            index.add({.row = 1, .text = text.toStdString()});
            WordScores scores;
            QCOMPARE(rank(index, nullptr, {.query = Query::parse(text, {})}, scores).size(), 1U);
            QCOMPARE(splitIntoPassages(text).join(QString{}).simplified().remove(u' '),
                     text.simplified().remove(u' '));
        }
    }

    void datesAreReadButNotOutOfCodes() {
        const auto read = [](QString text) {
            const auto period = takePeriod(text, {2026, 3, 11});
            return period ? period->first.toString(u"yyMMdd-"_s) + period->last.toString(u"yyMMdd"_s)
                          : QString{};
        };
        QCOMPARE(read(u"on 3rd of Feb, 2024?"_s), u"240203-240203"_s);
        QCOMPARE(read(u"in 2024-02"_s), u"240201-240229"_s);
        QCOMPARE(read(u"last week"_s), u"260302-260308"_s);
        QCOMPARE(read(u"what broke on Monday"_s), u"260309-260309"_s);
        QCOMPARE(read(u"CVE-2024-12 may fail on port 2024, or log/2024-02-03.txt"_s), QString{});
    }

    void citationsAreHiddenWholeOrHalfStreamed() {
        const auto reply =
            u"Yes [evidence:a-1][Evidence: b2, evidence:c3].\n  See [evidence](url) [evidence:d"_s;
        QCOMPARE(citations::hidden(reply), u"Yes.\n  See [evidence](url)"_s);
        QCOMPARE(citations::idsIn(reply).join(u' '), u"a-1 b2 c3 d"_s);
    }
};

QTEST_GUILESS_MAIN(MemoryTest)
#include "memory_test.moc"
