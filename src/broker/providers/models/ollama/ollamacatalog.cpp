#include "broker/providers/models/ollama/ollamacatalog.h"

#include "base/serveraddress.h"

namespace cere::ollama {
namespace {

constexpr qsizetype parallelLookups = 6;

Task<http::Outcome<QJsonObject>> query(const QUrl& server, const QString& path,
                                       std::optional<QJsonObject> body, std::stop_token stop) {
    return http::fetchJson(
        {.url = withPath(server, path), .body = std::move(body), .silenceLimit = 10s, .retries = false},
        std::move(stop));
}

Task<http::Outcome<QJsonObject>> show(const QUrl& server, const QString& model, std::stop_token stop) {
    return query(server, u"/api/show"_s, QJsonObject{{"model", model}}, std::move(stop));
}

bool isRemote(const QJsonObject& description) {
    return !description["remote_host"_L1].toString().isEmpty() ||
           !description["remote_model"_L1].toString().isEmpty();
}

Task<std::optional<protocol::ModelInfo>> asChatModel(QUrl server, QJsonObject tag, std::stop_token stop) {
    const auto name = tag["name"_L1].toString(tag["model"_L1].toString());
    auto details = tag;
    if (!tag["capabilities"_L1].isArray())
        details = (co_await show(server, name, stop)).value_or(tag);
    // A server too old to list capabilities still names an embedding model's family.
    const auto capabilities = details["capabilities"_L1].toArray();
    const bool chats = capabilities.isEmpty() ? !tag["details"_L1]["family"_L1].toString().endsWith("bert"_L1)
                                              : capabilities.contains("completion"_L1);
    if (name.isEmpty() || !chats)
        co_return std::nullopt;
    co_return protocol::ModelInfo{.id = name,
                                  .label = name,
                                  .cloud = isRemote(tag) || isRemote(details),
                                  .tools = capabilities.contains("tools"_L1),
                                  .images = capabilities.contains("vision"_L1)};
}

} // namespace

Task<http::Outcome<QList<protocol::ModelInfo>>> chatModels(QUrl server, std::stop_token stop) {
    const auto listing = co_await query(server, u"/api/tags"_s, std::nullopt, stop);
    if (!listing)
        co_return std::unexpected{listing.error()};
    const auto tags = (*listing)["models"_L1].toArray();
    QList<protocol::ModelInfo> models;
    for (qsizetype first = 0; first < tags.size(); first += parallelLookups) {
        std::vector<Task<std::optional<protocol::ModelInfo>>> lookups;
        for (auto index = first; index < std::min(tags.size(), first + parallelLookups); ++index)
            lookups.push_back(asChatModel(server, tags[index].toObject(), stop));
        for (auto& lookup : lookups) {
            if (const auto model = co_await lookup)
                models.append(*model);
        }
    }
    co_return models;
}

Task<QString> version(QUrl server, std::stop_token stop) {
    const auto reply = co_await query(server, u"/api/version"_s, std::nullopt, stop);
    co_return reply ? (*reply)["version"_L1].toString() : QString{};
}

Task<http::Outcome<ModelFacts>> describe(QUrl server, QString model, std::stop_token stop) {
    const auto details = co_await show(server, model, stop);
    if (!details) {
        // Some proxies serve chat alone. If the model is really missing, the chat request says so.
        if (details.error().status != 0)
            co_return ModelFacts{};
        co_return std::unexpected{details.error()};
    }
    const auto capabilities = (*details)["capabilities"_L1].toArray();
    ModelFacts facts{.tools = capabilities.contains("tools"_L1),
                     .images = capabilities.contains("vision"_L1),
                     .local = isLoopback(server) && !isRemote(*details) && !model.endsWith("cloud"_L1)};
    const auto sizes = (*details)["model_info"_L1].toObject();
    for (auto size = sizes.begin(); size != sizes.end(); ++size) {
        if (size.key().count(u'.') == 1 && size.key().endsWith(".context_length"_L1))
            facts.contextTokens = size.value().toInteger();
    }
    co_return facts;
}

} // namespace cere::ollama
