#include "broker/memory/servedmodel.h"

#include "base/serveraddress.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"

namespace cere::memory {
namespace {

bool namesRemoteModel(const QJsonObject& description) {
    return !description["remote_host"_L1].toString().isEmpty() ||
           !description["remote_model"_L1].toString().isEmpty();
}

} // namespace

Task<Result<ServedModel>> ServedModel::find(const Settings* settings, QString name, std::stop_token stop) {
    const auto server = settings::ollamaServer(settings->get(settings::ollamaUrl));
    if (!server)
        co_return fail(server.error());
    const auto tags = co_await http::fetchJson(
        {.url = withPath(*server, u"/api/tags"_s), .silenceLimit = 10s, .retries = false}, stop);
    if (!tags)
        co_return fail(tags.error().error);
    for (const auto& entry : (*tags)["models"_L1].toArray()) {
        const auto tag = entry.toObject();
        const auto listed = tag["name"_L1].toString();
        if (!QStringList{name, name + ":latest"_L1}.contains(listed, Qt::CaseInsensitive))
            continue;
        ServedModel model{.server = *server,
                          .name = listed,
                          .digest = tag["digest"_L1].toString(listed),
                          .isCloudBacked = namesRemoteModel(tag)};
        // Ollama's own listing says it all. A proxy's may not.
        if (!tag.contains("digest"_L1)) {
            const auto details = co_await model.post(u"/api/show"_s, {}, stop);
            if (!details)
                co_return fail(details.error().error);
            model.isCloudBacked |= namesRemoteModel(*details);
        }
        co_return model;
    }
    co_return fail(ErrorCode::NotFound, u"Ollama does not have %1. `ollama pull %1` gets it."_s.arg(name));
}

bool ServedModel::isOnThisComputer() const {
    return !isCloudBacked && isLoopback(server);
}

Task<http::Outcome<QJsonObject>> ServedModel::post(const QString& path, QJsonObject body,
                                                   std::stop_token stop) const {
    body["model"_L1] = name;
    return http::fetchJson({.url = withPath(server, path), .body = body, .retries = false}, std::move(stop));
}

} // namespace cere::memory
