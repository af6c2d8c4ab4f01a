#include "broker/memory/projection.h"

#include "protocol/memorysettings.h"

namespace cere::memory {
namespace {

// Community Edition has one database, so every key starts with its generation. An assertion is a node, so
// that it can carry both clocks and its witnesses.
constexpr auto writeAssertions = R"(
UNWIND $rows AS row
MERGE (a:Cere {key: $prefix + row.id}) SET a:Assertion, a.id = row.id, a += row.clocks
MERGE (s:Cere {key: $prefix + row.subject}) SET s:Entity
MERGE (a)-[:SUBJECT]->(s)
FOREACH (id IN [each IN [row.object] WHERE each IS NOT NULL] |
  MERGE (o:Cere {key: $prefix + id}) SET o:Entity MERGE (a)-[:OBJECT]->(o))
FOREACH (id IN row.witnesses |
  MERGE (w:Cere {key: $prefix + id}) SET w:Observation MERGE (a)-[:WITNESS]->(w)))";
constexpr auto expandEntities = R"(
UNWIND $rows AS id
MATCH (:Cere {key: $prefix + id})-[:SUBJECT|OBJECT*1..5]-(a:Assertion)
RETURN DISTINCT a.id LIMIT 200)";

http::Request cypher(const QString& address, const QString& generation, const char* statement,
                     const QJsonArray& rows = {}) {
    auto credentials = qgetenv("CERE_NEO4J_AUTH");
    if (const auto slash = credentials.indexOf('/'); slash >= 0)
        credentials[slash] = ':';
    return {
        .url = QUrl{address + "/db/neo4j/query/v2"_L1},
        .body = QJsonObject{{"statement", QString::fromLatin1(statement).simplified()},
                            {"parameters", QJsonObject{{"prefix", generation + u':'}, {"rows", rows}}}},
        .headers = {{"Authorization", "Basic " + credentials.toBase64()}, {"Accept", "application/json"}}};
}

QList<http::Request> neo4jRequests(const ProjectionStep& step) {
    const auto run = [&](const char* statement) {
        return cypher(step.address, step.generation, statement, step.rows);
    };
    switch (step.kind) {
    case ProjectionStep::Create:
        return {run("CREATE CONSTRAINT IF NOT EXISTS FOR (n:Cere) REQUIRE n.key IS UNIQUE")};
    case ProjectionStep::Write:
        return {run(writeAssertions)};
    case ProjectionStep::Erase:
        return {run("UNWIND $rows AS id MATCH (n:Cere {key: $prefix + id}) DETACH DELETE n"),
                run("MATCH (n:Cere) WHERE n.key STARTS WITH $prefix AND NOT (n)--() DELETE n")};
    case ProjectionStep::Drop:
        return {run("MATCH (n:Cere) WHERE n.key STARTS WITH $prefix DETACH DELETE n")};
    case ProjectionStep::None:
        break;
    }
    return {};
}

Result<QStringList> assertionIds(const QJsonObject& reply) {
    if (reply.contains("errors"_L1) || !reply.contains("data"_L1))
        return fail(ErrorCode::Unavailable,
                    u"Neo4j refused: "_s + reply["errors"_L1][0]["message"_L1].toString().left(300));
    QStringList ids;
    for (const auto& row : reply["data"_L1]["values"_L1].toArray())
        ids.append(row.toArray().at(0).toString());
    return ids;
}

Result<void> checkNeo4j(const ProjectionStep& /*step*/, const http::Outcome<QJsonObject>& reply) {
    if (!reply) {
        const bool lacksCredentials =
            reply.error().status == 401 ||
            (reply.error().status != 0 && qEnvironmentVariableIsEmpty("CERE_NEO4J_AUTH"));
        return fail(reply.error().error.code,
                    reply.error().error.message +
                        (lacksCredentials ? u" Set CERE_NEO4J_AUTH to user/password."_s : QString{}));
    }
    const auto ids = assertionIds(*reply);
    return ids ? Result<void>{} : fail(ids.error());
}

std::optional<http::Request> searchNeo4j(const QString& address, const ProjectionQuery& query,
                                         const Vector& /*meaning*/) {
    if (query.entities.isEmpty())
        return std::nullopt;
    return cypher(address, query.generation, expandEntities, QJsonArray::fromStringList(query.entities));
}

} // namespace

Backend neo4j() {
    return {.name = neo4jName,
            .address = &settings::memoryNeo4j,
            .requestsFor = neo4jRequests,
            .check = checkNeo4j,
            .search = searchNeo4j,
            .idsIn = assertionIds};
}

} // namespace cere::memory
