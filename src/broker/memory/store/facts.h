#pragma once

#include "broker/memory/store/identities.h"

namespace cere::memory {

/// How a claim came to be asserted.
enum class Standing {
    Proposed,  ///< It waits for a person, whoever said it.
    Stated,    ///< It is as good as its best witness.
    Confirmed, ///< By a person.
};

/// One claim over one interval of the world's time, as memory knew it at a revision.
struct Assertion {
    qint64 row = 0;
    qint64 claim = 0;
    qint64 subject = 0;
    protocol::Predicate predicate = protocol::Predicate::Decided;
    qint64 object = 0; ///< 0 for a literal.
    QString literal;
    bool negated = false;
    Standing standing = Standing::Stated;
    qint64 validFrom = always;
    qint64 validTo = evermore;
    qint64 knownFrom = 0;
    protocol::SourceRole authority = protocol::SourceRole::Assistant;
    bool hasToolWitness = false;
    bool localOnly = false;
    protocol::FactStatus status = protocol::FactStatus::Candidate;

    bool holdsAt(qint64 time) const { return validFrom <= time && time < validTo; }
};

/// A scope's facts as they were known at one revision. Conflicts are worked out here, and stored nowhere.
class FactView {
public:
    FactView(Connection& db, qint64 scope, qint64 revision);

    const Identities& identities() const { return m_identities; }

    /// Everything about `subjects` and the entities that are the same, at any time. Conflicts are not judged.
    QList<Assertion> about(const QList<qint64>& subjects) const;
    /// What held at `time`, with disputed and overruled assertions marked, and every candidate.
    QList<Assertion> judged(const QList<qint64>& subjects, qint64 time) const;

    bool sameValue(const Assertion& one, const Assertion& other) const;
    bool sameSlot(const Assertion& one, const Assertion& other) const;
    /// Whether both cannot hold at once.
    bool contradict(const Assertion& one, const Assertion& other) const;
    /// The last revision that touched the assertion's slot.
    qint64 slotRevision(const Assertion& assertion) const;

    protocol::Fact describe(const Assertion& assertion) const;
    QList<qint64> witnessesOf(const Assertion& assertion) const;

private:
    void judgeSlot(std::span<Assertion> slot) const;

    Connection& m_db;
    qint64 m_revision;
    Identities m_identities;
};

protocol::MemoryGraph graphOf(Connection& db, const protocol::GraphQuery& query);
protocol::MemoryItem asItem(const protocol::Fact& fact);
/// A claim, whether or not it still holds.
std::optional<protocol::MemoryItem> readClaim(Connection& db, qint64 claim);

} // namespace cere::memory
