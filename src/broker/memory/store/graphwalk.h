#pragma once

#include "broker/memory/store/facts.h"

namespace cere::memory {

/// The entities that `text` names.
QList<qint64> entitiesNamedIn(Connection& db, qint64 scope, const QString& text);

/// Finds the facts that bear on a question. Every hop passes the same check, so a fact that may not be
/// recalled leads nowhere.
class GraphWalk {
public:
    struct Found {
        Assertion assertion;
        int hops = 0; ///< 1 for a fact about something named; 0 for one drawn from a recalled passage.
    };

    GraphWalk(Connection& db, qint64 scope, bool includesLocal);

    /// Goes two hops from what `text` names, and a third only to the claims that a projection `suggested`.
    void walkFrom(const QString& text, const QStringList& suggested);
    /// Adds the facts that a passage witnesses. Gives false if one of them has been corrected or overruled.
    bool addDrawnFrom(qint64 observation);

    const QList<Found>& found() const { return m_found; }
    const FactView& view() const { return m_view; }

private:
    bool admits(const Assertion& assertion) const;
    bool add(const Assertion& assertion, int hops);
    const QList<Assertion>& judged(qint64 subject);

    Connection& m_db;
    qint64 m_scope;
    bool m_includesLocal;
    FactView m_view;
    QHash<qint64, QList<Assertion>> m_judged;
    QList<Found> m_found;
};

} // namespace cere::memory
