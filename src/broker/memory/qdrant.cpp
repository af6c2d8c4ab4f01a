#include "broker/memory/projection.h"

#include "protocol/memorysettings.h"

namespace cere::memory {
namespace {

http::Request qdrantRequest(const QByteArray& verb, const QString& address, const QString& generation,
                            const QString& path, std::optional<QJsonObject> body) {
    return {.url = QUrl{address + "/collections/cere-"_L1 + generation + path},
            .body = std::move(body),
            .verb = verb,
            .headers = {{"api-key", qgetenv("CERE_QDRANT_API_KEY")}}};
}

QList<http::Request> qdrantRequests(const ProjectionStep& step) {
    const auto request = [&](const QByteArray& verb, const QString& path, std::optional<QJsonObject> body) {
        return qdrantRequest(verb, step.address, step.generation, path, std::move(body));
    };
    switch (step.kind) {
    case ProjectionStep::Create:
        return {
            request("PUT", {},
                    QJsonObject{{"vectors", QJsonObject{{"size", step.dimensions}, {"distance", "Cosine"}}}}),
            request("PUT", u"/index?wait=true"_s,
                    QJsonObject{{"field_name", "scope"}, {"field_schema", "keyword"}})};
    case ProjectionStep::Write:
        return {request("PUT", u"/points?wait=true"_s, QJsonObject{{"points", step.rows}})};
    case ProjectionStep::Erase:
        return {request("POST", u"/points/delete?wait=true"_s, QJsonObject{{"points", step.rows}})};
    case ProjectionStep::Drop:
        return {request("DELETE", {}, std::nullopt)};
    case ProjectionStep::None:
        break;
    }
    return {};
}

Result<void> checkQdrant(const ProjectionStep& step, const http::Outcome<QJsonObject>& reply) {
    if (!reply) {
        // The collection is there already; or it is gone, and with it whatever was to be removed.
        const int status = reply.error().status;
        const bool removes = step.kind == ProjectionStep::Erase || step.kind == ProjectionStep::Drop;
        if (step.kind == ProjectionStep::Create ? status == 409 : removes && status == 404)
            return {};
        return fail(reply.error().error.code,
                    reply.error().error.message +
                        (status == 401 || status == 403 ? u" Set CERE_QDRANT_API_KEY."_s
                         : status == 404                ? u" `cere memory reindex` builds it again."_s
                                                        : QString{}));
    }
    const auto result = (*reply)["result"_L1];
    if (result.isBool() || result["status"_L1] == "completed"_L1)
        return {};
    return fail(ErrorCode::Unavailable, u"Qdrant has not completed the change."_s);
}

std::optional<http::Request> searchQdrant(const QString& address, const ProjectionQuery& query,
                                          const Vector& meaning) {
    if (meaning.empty())
        return std::nullopt;
    QJsonArray vector;
    for (const float value : meaning)
        vector.append(value);
    const QJsonObject inScope{{"key", "scope"}, {"match", QJsonObject{{"value", query.scope}}}};
    return qdrantRequest("POST", address, query.generation, u"/points/query"_s,
                         QJsonObject{{"query", vector},
                                     {"filter", QJsonObject{{"must", QJsonArray{inScope}}}},
                                     {"limit", 50}});
}

Result<QStringList> pointIds(const QJsonObject& reply) {
    QStringList ids;
    for (const auto& point : reply["result"_L1]["points"_L1].toArray())
        ids.append(point.toObject().value("id"_L1).toString());
    return ids;
}

} // namespace

Backend qdrant() {
    return {.name = qdrantName,
            .address = &settings::memoryQdrant,
            .requestsFor = qdrantRequests,
            .check = checkQdrant,
            .search = searchQdrant,
            .idsIn = pointIds};
}

} // namespace cere::memory
