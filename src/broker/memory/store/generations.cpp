#include "broker/memory/store/generations.h"

#include "broker/memory/search/vectorindex.h"
#include "broker/memory/store/graphwalk.h"

namespace cere::memory {
namespace {

constexpr qint64 uncreated = -1;

/// Qdrant's cursor is the last observation sent.
void addPoints(Connection& db, ProjectionStep& step) {
    db.visit("SELECT o.id, o.uuid, s.uuid, revision, packed FROM vectors JOIN observations o ON o.id = "
             "observation "
             "JOIN scopes s ON s.id = scope WHERE observation > ? ORDER BY observation LIMIT 64",
             {step.position}, [&](const Row& row) {
                 QJsonArray vector;
                 for (const char value : row.bytes(4))
                     vector.append(static_cast<qint8>(value));
                 step.rows.append(QJsonObject{
                     {"id", row.text(1)},
                     {"vector", vector},
                     {"payload", QJsonObject{{"scope", row.text(2)}, {"revision", row.integer(3)}}}});
                 step.position = row.integer(0);
                 return true;
             });
}

/// Neo4j's cursor is a revision.
void addClaims(Connection& db, ProjectionStep& step) {
    const auto rows =
        db.text("SELECT json_group_array(json_object('id', c.uuid, "
                "  'subject', (SELECT uuid FROM entities WHERE id = subject), "
                "  'object', (SELECT uuid FROM entities WHERE id = object), "
                "  'witnesses', (SELECT json_group_array(uuid) FROM witnesses JOIN observations o ON o.id = "
                "observation "
                "    WHERE claim = c.id), "
                "  'clocks', (SELECT json_object('validFrom', nullif(min(valid_from), ?2), 'validTo', "
                "nullif(max(valid_to), ?3), "
                "    'knownFrom', min(known_from), 'knownTo', nullif(max(known_to), ?3)) FROM assertions "
                "WHERE claim = c.id))) "
                "FROM claims c WHERE c.id IN (SELECT claim FROM witnesses WHERE known_from > ?1 UNION "
                "  SELECT claim FROM assertions WHERE known_from > ?1 OR nullif(known_to, ?3) > ?1)",
                {step.position, always, evermore});
    step.rows = json::parse(rows.toUtf8()).value_or(QJsonValue{}).toArray();
    step.position = latestRevision(db);
}

ProjectionStep firstStep(Connection& db, ProjectionStep::Kind kind, const char* sql,
                         std::initializer_list<sql::Value> values) {
    return db
        .select(sql, values,
                [&](const Row& row) {
                    return ProjectionStep{.kind = kind,
                                          .generation = row.text(0),
                                          .address = row.text(1),
                                          .position = row.integer(2)};
                })
        .value(0);
}

} // namespace

ProjectionStep nextStep(Connection& db, const QString& backend, const QString& address) {
    db.execute("UPDATE projections SET superseded = 1, serving = 0 WHERE backend = ? AND address != ?",
               {backend, address});
    auto step = firstStep(
        db, ProjectionStep::Drop,
        "SELECT generation, address, 0 FROM projections WHERE backend = ? AND superseded AND NOT serving",
        {backend});
    if (step.kind != ProjectionStep::None || address.isEmpty())
        return step;

    step = firstStep(
        db, ProjectionStep::Erase,
        "SELECT generation, address, e.id FROM projections JOIN erasures e ON e.id > erased_through "
        "WHERE backend = ? AND position != ? ORDER BY e.id LIMIT 1",
        {backend, uncreated});
    if (step.kind != ProjectionStep::None) {
        step.rows = QJsonArray::fromStringList(
            texts(db, "SELECT value FROM erasures e, json_each(e.ids) WHERE e.id = ?", {step.position}));
        return step;
    }

    const auto dimensions = db.integer("SELECT dimensions FROM embedder");
    if (backend == qdrantName && dimensions == 0)
        return {};
    // Until it is created it holds nothing, so no erasure waits for it.
    db.execute("INSERT INTO projections SELECT ?1, ?2, ?3, ?4, ?5, 0, 0 "
               "WHERE NOT EXISTS (SELECT 1 FROM projections WHERE backend = ?2 AND NOT superseded)",
               {newUuid(), backend, address, uncreated, evermore});
    step = firstStep(
        db, ProjectionStep::Write,
        "SELECT generation, address, position FROM projections WHERE backend = ? AND NOT superseded",
        {backend});
    if (step.position == uncreated)
        return {.kind = ProjectionStep::Create,
                .generation = step.generation,
                .address = address,
                .dimensions = dimensions};
    (backend == qdrantName ? addPoints : addClaims)(db, step);
    if (!step.rows.isEmpty())
        return step;
    const auto switched = integers(db,
                                   "UPDATE projections SET serving = NOT superseded "
                                   "WHERE backend = ? AND serving = superseded RETURNING 1",
                                   {backend});
    return switched.isEmpty() ? ProjectionStep{} : nextStep(db, backend, address);
}

void acknowledge(Connection& db, const ProjectionStep& step) {
    switch (step.kind) {
    case ProjectionStep::Create:
        db.execute(
            "UPDATE projections SET position = 0, erased_through = (SELECT ifnull(max(id), 0) FROM erasures) "
            "WHERE generation = ?",
            {step.generation});
        break;
    case ProjectionStep::Write:
        db.execute("UPDATE projections SET position = ? WHERE generation = ?",
                   {step.position, step.generation});
        break;
    case ProjectionStep::Erase:
        db.execute("UPDATE projections SET erased_through = ? WHERE generation = ?",
                   {step.position, step.generation});
        break;
    case ProjectionStep::Drop:
        db.execute("DELETE FROM projections WHERE generation = ?", {step.generation});
        break;
    case ProjectionStep::None:
        break;
    }
}

void rebuildProjections(Connection& db) {
    db.execute("UPDATE projections SET superseded = 1");
}

ProjectionQuery queryFor(Connection& db, const QString& backend, const QString& project,
                         const QString& text) {
    const auto scope = findScope(db, project);
    const auto named = Identities{db, scope, latestRevision(db)}.withSame(entitiesNamedIn(db, scope, text));
    return {.generation =
                db.text("SELECT generation FROM projections WHERE backend = ? AND serving", {backend}),
            .scope = db.text("SELECT uuid FROM scopes WHERE id = ?", {scope}),
            .entities = texts(db, "SELECT uuid FROM entities WHERE id IN (SELECT value FROM json_each(?))",
                              {asJson(named)})};
}

} // namespace cere::memory
