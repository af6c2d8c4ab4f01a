#include "broker/memory/store/graphwalk.h"

#include "broker/memory/search/lexicon.h"
#include "broker/memory/search/words.h"

namespace cere::memory {
namespace {

constexpr qsizetype mostNamingWords = 200;
constexpr qsizetype longestName = 6;
constexpr qsizetype mostWalkedFacts = 100;

} // namespace

QList<qint64> entitiesNamedIn(Connection& db, qint64 scope, const QString& text) {
    if (db.integer("SELECT 1 FROM entities WHERE scope = ? LIMIT 1", {scope}) == 0)
        return {};
    QStringList words;
    QStringList aliases;
    forEachWord(text.left(mostNamingWords * 10).toStdString(), [&](const Word& word) {
        if (word.isCompound || words.size() == mostNamingWords)
            return;
        words.append(QString::fromUtf8(QByteArrayView{word.text}));
        for (auto length = lexicon::stem(word.text).empty() ? 2 : 1;
             length <= std::min(longestName, words.size()); ++length)
            aliases.append(aliasOf(words.last(length)));
    });
    return integers(db,
                    "SELECT id FROM entities WHERE scope = ? AND alias IN (SELECT value FROM json_each(?))",
                    {scope, asJson(aliases)});
}

GraphWalk::GraphWalk(Connection& db, qint64 scope, bool includesLocal)
    : m_db(db), m_scope(scope), m_includesLocal(includesLocal), m_view(db, scope, latestRevision(db)) {}

bool GraphWalk::admits(const Assertion& assertion) const {
    return (assertion.status == protocol::FactStatus::Accepted ||
            assertion.status == protocol::FactStatus::Disputed) &&
           (m_includesLocal || !assertion.localOnly);
}

const QList<Assertion>& GraphWalk::judged(qint64 subject) {
    subject = m_view.identities().representative(subject);
    if (!m_judged.contains(subject))
        m_judged.insert(subject, m_view.judged({subject}, now()));
    return m_judged[subject];
}

bool GraphWalk::add(const Assertion& assertion, int hops) {
    const auto isKnown = [&](const Found& each) { return each.assertion.claim == assertion.claim; };
    if (!admits(assertion) || std::ranges::any_of(m_found, isKnown))
        return false;
    m_found.append({.assertion = assertion, .hops = hops});
    for (const auto& rival : QList{judged(assertion.subject)}) {
        if (assertion.status == protocol::FactStatus::Disputed && m_view.contradict(assertion, rival))
            add(rival, hops);
    }
    return true;
}

void GraphWalk::walkFrom(const QString& text, const QStringList& suggested) {
    const auto vouched = integers(
        m_db, "SELECT id FROM claims WHERE uuid IN (SELECT value FROM json_each(?))", {asJson(suggested)});
    auto frontier = entitiesNamedIn(m_db, m_scope, text);
    for (int hops = 1; hops <= (vouched.isEmpty() ? 2 : 3) && !frontier.isEmpty(); ++hops) {
        const auto from = m_view.identities().withSame(std::exchange(frontier, {}));
        const auto subjects =
            integers(m_db,
                     "SELECT DISTINCT subject FROM claims WHERE subject IN (SELECT value FROM json_each(?1)) "
                     "OR object IN (SELECT value FROM json_each(?1)) LIMIT ?2",
                     {asJson(from), qint64{mostWalkedFacts}});
        for (const auto subject : subjects) {
            for (const auto& each : QList{judged(subject)}) {
                if (m_found.size() < mostWalkedFacts &&
                    (from.contains(each.subject) || from.contains(each.object)) &&
                    (hops < 3 || vouched.contains(each.claim)) && add(each, hops))
                    frontier << each.subject << each.object;
            }
        }
        // Everything is joined to the project, so no walk goes through it.
        frontier = integers(
            m_db, "SELECT id FROM entities WHERE id IN (SELECT value FROM json_each(?)) AND type != ?",
            {asJson(frontier), stored(protocol::EntityType::Project)});
    }
}

bool GraphWalk::addDrawnFrom(qint64 observation) {
    bool isCurrent = true;
    const auto claims = m_db.select(
        "SELECT c.id, subject, (SELECT max(standing) FROM assertions WHERE claim = c.id AND known_to != ?2), "
        "  EXISTS (SELECT 1 FROM claims newer WHERE newer.subject = c.subject AND newer.replaces = c.uuid) "
        "FROM witnesses JOIN claims c ON c.id = claim WHERE observation = ?1",
        {observation, evermore}, [](const Row& row) {
            return std::tuple{row.integer(0), row.integer(1), row.integer(2) > 0 || row.integer(3) != 0};
        });
    for (const auto& [claim, subject, wasRevised] : claims) {
        const auto all = judged(subject);
        const auto holding = std::ranges::find(all, claim, &Assertion::claim);
        isCurrent &= holding == all.end() ? !wasRevised : holding->status != protocol::FactStatus::Overruled;
        if (holding != all.end())
            add(*holding, 0);
        // Whoever reads the old passage needs what has replaced it.
        for (const auto newer : wasRevised
                                    ? integers(m_db,
                                               "SELECT id FROM claims WHERE subject = ?2 AND replaces = "
                                               "(SELECT uuid FROM claims WHERE id = ?1)",
                                               {claim, subject})
                                    : QList<qint64>{}) {
            if (const auto found = std::ranges::find(all, newer, &Assertion::claim); found != all.end())
                add(*found, 0);
        }
    }
    return isCurrent;
}

} // namespace cere::memory
