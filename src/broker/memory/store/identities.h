#pragma once

#include "broker/memory/store/tables.h"

namespace cere::memory {

/// What a name of these words is looked up by, whatever its case and its separators.
QString aliasOf(const QStringList& words);
/// Finds the entity, or makes it.
qint64 entityFor(Connection& db, qint64 scope, protocol::EntityType type, const QString& name);

/// Which entities count as one, by the decisions that stood at a revision. No record is ever rewritten for
/// it.
class Identities {
public:
    Identities(Connection& db, qint64 scope, qint64 revision);

    /// The oldest of the entities that are the same as this one.
    qint64 representative(qint64 entity) const { return m_representatives.value(entity, entity); }
    /// `entities`, and all that are the same as one of them.
    QList<qint64> withSame(const QList<qint64>& entities) const;
    protocol::Entity describe(qint64 entity) const;
    QList<protocol::IdentityDecision> decisions() const;

private:
    struct Decision {
        QString id;
        qint64 first = 0;
        qint64 second = 0;
        protocol::Sameness sameness = protocol::Sameness::Possible;
    };

    void unite(qint64 first, qint64 second);

    Connection& m_db;
    QList<Decision> m_decisions;
    QHash<qint64, qint64> m_representatives;
};

Result<protocol::MemoryRef> recordIdentity(Connection& db, const protocol::IdentityParams& params);
Result<void> undoIdentity(Connection& db, const QString& id);

} // namespace cere::memory
