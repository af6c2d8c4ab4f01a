#include "broker/memory/store/facts.h"

#include "broker/memory/store/observations.h"

namespace cere::memory {
namespace {

using protocol::FactStatus;
using protocol::Predicate;
using protocol::SourceRole;

constexpr qsizetype mostListedFacts = 300;
constexpr qsizetype mostListedWitnesses = 5;

Assertion assertionOf(const Row& row) {
    Assertion assertion{.row = row.integer(0),
                        .claim = row.integer(1),
                        .subject = row.integer(2),
                        .predicate = static_cast<Predicate>(row.integer(3)),
                        .object = row.integer(4),
                        .literal = row.text(5),
                        .negated = row.integer(6) != 0,
                        .standing = static_cast<Standing>(row.integer(7)),
                        .validFrom = row.integer(8),
                        .validTo = row.integer(9),
                        .knownFrom = row.integer(10),
                        .authority = static_cast<SourceRole>(row.integer(11)),
                        .hasToolWitness = row.integer(12) != 0,
                        .localOnly = row.integer(13) != 0};
    if (assertion.standing == Standing::Confirmed)
        assertion.authority = SourceRole::User;
    const bool isShown = assertion.predicate != Predicate::SucceededAt || assertion.hasToolWitness;
    if (isShown && assertion.standing != Standing::Proposed && assertion.authority > SourceRole::Assistant)
        assertion.status = FactStatus::Accepted;
    return assertion;
}

std::optional<qint64> statedBound(qint64 bound) {
    return bound == always || bound == evermore ? std::nullopt : std::optional{bound};
}

QString sentenceOf(const protocol::Fact& fact) {
    // These take a whole sentence as their value.
    const bool quotes = fact.predicate == Predicate::Decided || fact.predicate == Predicate::Requires;
    return u"%1 %2%3%4 %5"_s.arg(
        fact.subject.name, QLatin1StringView{protocol::ruleOf(fact.predicate).phrase},
        fact.negated ? u" (not)"_s : QString{}, quotes ? u":"_s : QString{}, fact.value);
}

} // namespace

FactView::FactView(Connection& db, qint64 scope, qint64 revision)
    : m_db(db), m_revision(revision), m_identities(db, scope, revision) {}

QList<Assertion> FactView::about(const QList<qint64>& subjects) const {
    // Authority is that of the witnesses known by then. Keeping local applies to every past view too.
    return m_db.select(
        "SELECT a.id, c.id, subject, predicate, object, literal, negated, standing, valid_from, valid_to, "
        "  a.known_from, max(iif(w.known_from <= ?2, role, -1)) AS authority, "
        "  max(w.known_from <= ?2 AND role = ?3), max(local_only) "
        "FROM claims c JOIN assertions a ON a.claim = c.id JOIN witnesses w ON w.claim = c.id "
        "  JOIN observations o ON o.id = w.observation "
        "WHERE subject IN (SELECT value FROM json_each(?1)) AND a.known_from <= ?2 AND ?2 < known_to "
        "GROUP BY a.id HAVING authority >= 0",
        {asJson(m_identities.withSame(subjects)), m_revision, stored(SourceRole::Tool)}, assertionOf);
}

QList<Assertion> FactView::judged(const QList<qint64>& subjects, qint64 time) const {
    auto all = about(subjects);
    all.removeIf(
        [&](const Assertion& each) { return each.status != FactStatus::Candidate && !each.holdsAt(time); });
    const auto slotOf = [&](const Assertion& each) {
        const bool isSingle = protocol::ruleOf(each.predicate).isSingle;
        return std::tuple{m_identities.representative(each.subject), each.predicate,
                          isSingle ? 0 : m_identities.representative(each.object),
                          isSingle ? QString{} : each.literal.toCaseFolded()};
    };
    std::ranges::sort(all, {}, slotOf);
    for (auto first = all.begin(); first != all.end();) {
        const auto last =
            std::find_if(first, all.end(), [&](const Assertion& each) { return !sameSlot(*first, each); });
        judgeSlot({&*first, static_cast<size_t>(last - first)});
        first = last;
    }
    std::ranges::sort(all, std::greater{}, &Assertion::claim);
    return all;
}

void FactView::judgeSlot(std::span<Assertion> slot) const {
    const auto mark = [&](FactStatus status, const auto& beats) {
        for (auto& one : slot) {
            const auto isRival = [&](const Assertion& other) {
                return other.status != FactStatus::Candidate && beats(other, one) && contradict(one, other);
            };
            if (one.status == FactStatus::Accepted && std::ranges::any_of(slot, isRival))
                one.status = status;
        }
    };
    mark(FactStatus::Overruled,
         [](const Assertion& rival, const Assertion& one) { return rival.authority > one.authority; });
    mark(FactStatus::Disputed, [](const Assertion& rival, const Assertion& one) {
        return rival.authority == one.authority && rival.status != FactStatus::Overruled;
    });
}

bool FactView::sameValue(const Assertion& one, const Assertion& other) const {
    return m_identities.representative(one.object) == m_identities.representative(other.object) &&
           one.literal.compare(other.literal, Qt::CaseInsensitive) == 0;
}

bool FactView::sameSlot(const Assertion& one, const Assertion& other) const {
    return one.predicate == other.predicate &&
           m_identities.representative(one.subject) == m_identities.representative(other.subject) &&
           (protocol::ruleOf(one.predicate).isSingle || sameValue(one, other));
}

bool FactView::contradict(const Assertion& one, const Assertion& other) const {
    return sameSlot(one, other) &&
           (sameValue(one, other) ? one.negated != other.negated : !one.negated && !other.negated);
}

qint64 FactView::slotRevision(const Assertion& assertion) const {
    const auto objects = m_identities.withSame({assertion.object});
    return m_db.integer(
        "SELECT max(max(iif(a.known_from <= ?1, a.known_from, 0), iif(known_to <= ?1, known_to, 0), "
        "  iif(w.known_from <= ?1, w.known_from, 0))) "
        "FROM claims c JOIN assertions a ON a.claim = c.id JOIN witnesses w ON w.claim = c.id "
        "WHERE subject IN (SELECT value FROM json_each(?2)) AND predicate = ?3 "
        "  AND (?4 OR (ifnull(object, 0) IN (SELECT value FROM json_each(?5)) AND literal = ?6 COLLATE "
        "NOCASE))",
        {m_revision, asJson(m_identities.withSame({assertion.subject})), stored(assertion.predicate),
         stored(protocol::ruleOf(assertion.predicate).isSingle), asJson(objects), assertion.literal});
}

QList<qint64> FactView::witnessesOf(const Assertion& assertion) const {
    return integers(m_db, "SELECT observation FROM witnesses WHERE claim = ? AND known_from <= ? LIMIT ?",
                    {assertion.claim, m_revision, qint64{mostListedWitnesses}});
}

protocol::Fact FactView::describe(const Assertion& assertion) const {
    protocol::Fact fact{.subject = m_identities.describe(assertion.subject),
                        .predicate = assertion.predicate,
                        .value = assertion.literal,
                        .negated = assertion.negated,
                        .status = assertion.status,
                        .authority = assertion.authority,
                        .validFrom = statedBound(assertion.validFrom),
                        .validTo = statedBound(assertion.validTo),
                        .knownFrom = assertion.knownFrom,
                        .localOnly = assertion.localOnly};
    if (assertion.object != 0) {
        fact.object = m_identities.describe(assertion.object);
        fact.value = fact.object->name;
    }
    fact.text = sentenceOf(fact);
    m_db.visit("SELECT uuid, vague_date, replaces FROM claims WHERE id = ?", {assertion.claim},
               [&](const Row& row) {
                   fact.id = row.text(0);
                   fact.vagueDate = row.text(1);
                   fact.replaces = row.text(2);
                   return false;
               });
    for (const auto row : witnessesOf(assertion)) {
        const auto quote = m_db.text("SELECT substr(CAST(text AS BLOB), start + 1, length) FROM witnesses "
                                     "JOIN observations o ON o.id = observation WHERE claim = ? AND o.id = ?",
                                     {assertion.claim, row});
        if (const auto source = readObservation(m_db, row))
            fact.witnesses.append({.source = *source, .quote = quote});
    }
    return fact;
}

protocol::MemoryGraph graphOf(Connection& db, const protocol::GraphQuery& query) {
    const auto scope = findScope(db, query.project);
    protocol::MemoryGraph graph{.revision = std::min(query.revision.value_or(evermore), latestRevision(db))};
    const FactView view{db, scope, graph.revision};
    const auto subjects = integers(db, "SELECT DISTINCT subject FROM claims WHERE scope = ?", {scope});
    const auto sought = query.about.value_or(QString{}).trimmed();
    for (const auto& assertion : view.judged(subjects, query.at.value_or(now()))) {
        auto fact = view.describe(assertion);
        if (!fact.text.contains(sought, Qt::CaseInsensitive))
            continue;
        graph.more = graph.facts.size() == mostListedFacts;
        if (graph.more)
            break;
        fact.revision = view.slotRevision(assertion);
        graph.facts.append(fact);
    }
    graph.identities = view.identities().decisions();
    return graph;
}

protocol::MemoryItem asItem(const protocol::Fact& fact) {
    auto item = fact.witnesses.value(0).source;
    item.id = fact.id;
    item.text = fact.text;
    item.kind = protocol::MemoryKind::Fact;
    item.role = fact.authority;
    item.localOnly = fact.localOnly;
    item.disputed = fact.status == FactStatus::Disputed;
    return item;
}

std::optional<protocol::MemoryItem> readClaim(Connection& db, qint64 claim) {
    const auto last = db.select("SELECT scope, subject, min(max(known_to) - 1, ?2) FROM claims c "
                                "JOIN assertions a ON a.claim = c.id WHERE c.id = ?1",
                                {claim, latestRevision(db)}, [](const Row& row) {
                                    return std::array{row.integer(0), row.integer(1), row.integer(2)};
                                });
    const auto [scope, subject, revision] = last.value(0);
    const FactView view{db, scope, revision};
    for (const auto& assertion : view.about({subject})) {
        if (assertion.claim == claim)
            return asItem(view.describe(assertion));
    }
    return std::nullopt;
}

} // namespace cere::memory
