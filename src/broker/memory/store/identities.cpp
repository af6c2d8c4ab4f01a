#include "broker/memory/store/identities.h"

#include "base/text.h"
#include "broker/memory/search/words.h"

namespace cere::memory {

QString aliasOf(const QStringList& words) {
    QString alias;
    for (const auto& word : words) {
        // Versions 1.11 and 11.1 differ.
        if (!alias.isEmpty() && alias.back().isDigit() && word.front().isDigit())
            alias += u'.';
        alias += word;
    }
    return alias;
}

qint64 entityFor(Connection& db, qint64 scope, protocol::EntityType type, const QString& name) {
    QStringList words;
    forEachWord(name.toStdString(), [&](const Word& word) {
        if (!word.isCompound)
            words.append(QString::fromUtf8(QByteArrayView{word.text}));
    });
    const auto alias = words.isEmpty() ? name.simplified() : aliasOf(words);
    db.execute("INSERT OR IGNORE INTO entities (uuid, scope, type, alias, name) VALUES (?, ?, ?, ?, ?)",
               {newUuid(), scope, stored(type), alias, name.simplified()});
    return db.integer("SELECT id FROM entities WHERE scope = ? AND alias = ? AND type = ?",
                      {scope, alias, stored(type)});
}

Identities::Identities(Connection& db, qint64 scope, qint64 revision) : m_db(db) {
    m_decisions = db.select("SELECT uuid, first, second, sameness FROM identities "
                            "WHERE scope = ?1 AND made <= ?2 AND ?2 < reverted ORDER BY made",
                            {scope, revision}, [](const Row& row) {
                                return Decision{.id = row.text(0),
                                                .first = row.integer(1),
                                                .second = row.integer(2),
                                                .sameness = static_cast<protocol::Sameness>(row.integer(3))};
                            });
    for (const auto& decision : std::as_const(m_decisions)) {
        if (decision.sameness == protocol::Sameness::Same)
            unite(representative(decision.first), representative(decision.second));
    }
}

void Identities::unite(qint64 first, qint64 second) {
    const auto keepsApart = [&](const Decision& decision) {
        const auto one = representative(decision.first);
        const auto other = representative(decision.second);
        return decision.sameness == protocol::Sameness::NotSame &&
               std::minmax(one, other) == std::minmax(first, second);
    };
    if (first == second || std::ranges::any_of(m_decisions, keepsApart))
        return;
    const auto [kept, merged] = std::minmax(first, second);
    std::ranges::replace(m_representatives, merged, kept);
    m_representatives.insert(kept, kept);
    m_representatives.insert(merged, kept);
}

QList<qint64> Identities::withSame(const QList<qint64>& entities) const {
    QSet<qint64> all;
    for (const auto entity : entities)
        all.insert(representative(entity));
    for (const auto [entity, standsFor] : m_representatives.asKeyValueRange()) {
        if (all.contains(standsFor))
            all.insert(entity);
    }
    return all.values();
}

protocol::Entity Identities::describe(qint64 entity) const {
    return m_db
        .select(
            "SELECT uuid, name, type, (SELECT uuid FROM entities WHERE id = ?2) FROM entities WHERE id = ?1",
            {entity, representative(entity)},
            [](const Row& row) {
                return protocol::Entity{.id = row.text(0),
                                        .name = row.text(1),
                                        .type = static_cast<protocol::EntityType>(row.integer(2)),
                                        .sameAs = row.text(3)};
            })
        .value(0);
}

QList<protocol::IdentityDecision> Identities::decisions() const {
    QList<protocol::IdentityDecision> all;
    for (const auto& decision : m_decisions) {
        all.prepend({.id = decision.id,
                     .first = describe(decision.first),
                     .second = describe(decision.second),
                     .sameness = decision.sameness,
                     .applies = decision.sameness != protocol::Sameness::Same ||
                                representative(decision.first) == representative(decision.second)});
    }
    return all;
}

Result<protocol::MemoryRef> recordIdentity(Connection& db, const protocol::IdentityParams& params) {
    return change(db, "identity", [&](const Change& change) -> Result<protocol::MemoryRef> {
        const auto scope = findScope(db, params.project);
        const auto pair =
            integers(db, "SELECT id FROM entities WHERE scope = ? AND uuid IN (?, ?)",
                     {scope, text::normalisedId(params.first), text::normalisedId(params.second)});
        if (pair.size() != 2)
            return fail(ErrorCode::NotFound, u"Choose two different entities of this project."_s);
        const protocol::MemoryRef decision{.id = newUuid()};
        db.execute(
            "INSERT INTO identities VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            {decision.id, scope, pair[0], pair[1], stored(params.sameness), change.revision, evermore});
        return decision;
    });
}

Result<void> undoIdentity(Connection& db, const QString& id) {
    return commit(db, "identity", [&](const Change& change) -> Result<void> {
        if (db.integer("UPDATE identities SET reverted = ? WHERE uuid = ? AND reverted = ? RETURNING id",
                       {change.revision, text::normalisedId(id), evermore}) == 0)
            return fail(ErrorCode::NotFound, u"No such identity decision stands."_s);
        return {};
    });
}

} // namespace cere::memory
