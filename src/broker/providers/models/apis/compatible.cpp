#include "base/serveraddress.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/apis/completionsreader.h"
#include "broker/providers/models/chatloop.h"
#include "protocol/apisettings.h"

namespace cere {
namespace {

qint64 listedContext(const QJsonValue& model) {
    // vLLM, OpenRouter, Groq and llama.cpp, whose `n_ctx_train` is not the size in use.
    for (const auto& size : {model["max_model_len"_L1], model["context_length"_L1],
                             model["context_window"_L1], model["meta"_L1]["n_ctx"_L1]}) {
        if (size.toInteger() > 0)
            return size.toInteger();
    }
    // Ollama lists no size and silently cuts what does not fit, so its smallest default is assumed.
    constexpr qint64 ollamaDefault = 4096;
    return model["owned_by"_L1] == "library"_L1 ? ollamaDefault : 0;
}

/// Plain text, or a list of parts if there are images.
QJsonValue userContent(const QString& text, const QList<Image>& images) {
    if (images.isEmpty())
        return text;
    QJsonArray parts{QJsonObject{{"type", "text"}, {"text", text}}};
    for (const auto& image : images)
        parts.append(
            QJsonObject{{"type", "image_url"}, {"image_url", QJsonObject{{"url", image.dataUrl()}}}});
    return parts;
}

void appendCompletionMessages(QJsonArray& messages, const ChatMessage& message) {
    if (message.isUsers()) {
        messages.append(
            QJsonObject{{"role", "user"}, {"content", userContent(message.text, message.images)}});
        return;
    }
    QJsonArray calls;
    for (const auto& call : message.calls) {
        const QJsonObject function{{"name", call.name},
                                   {"arguments", QString::fromUtf8(json::serialise(call.soundArguments()))}};
        calls.append(QJsonObject{{"id", call.id}, {"type", "function"}, {"function", function}});
    }
    auto response = message.native.at(0).toObject();
    response["role"_L1] = "assistant";
    response["content"_L1] = message.text;
    addIfAny(response, "tool_calls"_L1, calls);
    messages.append(response);
    for (const auto& call : message.calls)
        messages.append(QJsonObject{
            {"role", "tool"}, {"tool_call_id", call.id}, {"content", call.resultOrUnknown().text}});
    // A tool's message can hold only text.
    if (!message.images.isEmpty())
        messages.append(QJsonObject{
            {"role", "user"}, {"content", userContent(u"The tool gave this image."_s, message.images)}});
}

class CompatibleCodec : public ApiCodec {
public:
    using ApiCodec::ApiCodec;

    Provider::Identity identity() const override {
        auto identity = ApiCodec::identity();
        if (const auto label = valueOf(settings::compatibleLabel); !label.isEmpty())
            identity.name = label;
        return identity;
    }
    bool mayTakeImages() const override { return valueOf(settings::compatibleImages); }

protected:
    CatalogPage readCatalog(const QJsonObject& page) const override {
        CatalogPage catalog;
        for (const QJsonValue model : page["data"_L1].toArray()) {
            if (const auto id = model["id"_L1].toString(); !id.contains("embed"_L1, Qt::CaseInsensitive))
                catalog.models.append({.id = id, .contextTokens = listedContext(model)});
        }
        return catalog;
    }

    ModelFacts factsOf(const Listed& model) const override {
        const auto declared = valueOf(settings::compatibleContext);
        return {.contextTokens = declared > 0 ? declared : model.contextTokens,
                .tools = valueOf(settings::compatibleTools),
                .images = mayTakeImages()};
    }

    /// The only model of a keyless server on this computer, as llama.cpp and vLLM have.
    QString freeModel(const QUrl& server, const QList<Listed>& models) const override {
        const bool isOwn = isLoopback(server) && !valueOf(settings::compatibleNeedsKey);
        return isOwn && models.size() == 1 && !models[0].id.endsWith("cloud"_L1) ? models[0].id : QString{};
    }

    http::Request chatRequest(const ChatRequest& request, const Listed& /*model*/) const override {
        QJsonArray messages{QJsonObject{{"role", "system"}, {"content", request.instructions}}};
        for (const auto& message : request.messages)
            appendCompletionMessages(messages, message);
        QJsonObject body{{"model", request.model},
                         {"messages", messages},
                         {"stream", valueOf(settings::compatibleStreams)}};
        addIfAny(body, "tools"_L1, functionTools(request.tools));
        if (const auto limit = valueOf(settings::compatibleOutput); limit > 0)
            body["max_tokens"_L1] = limit;
        if (streamsUsage())
            body["stream_options"_L1] = QJsonObject{{"include_usage", true}};
        return {.url = withPath(request.server, u"/chat/completions"_s), .body = body};
    }

    std::unique_ptr<EventReader> makeReader() const override {
        return std::make_unique<CompletionsReader>(streamsUsage());
    }

private:
    bool streamsUsage() const {
        return valueOf(settings::compatibleStreams) && valueOf(settings::compatibleUsage);
    }
};

} // namespace

std::unique_ptr<Provider> makeCompatible(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"compatible"_s,
                       .name = u"Compatible endpoint"_s,
                       .address = &settings::compatibleUrl,
                       .model = &settings::compatibleModel,
                       .needsKey = &settings::compatibleNeedsKey};
    return std::make_unique<ChatLoop>(std::make_unique<CompatibleCodec>(spec, settings, keys), settings);
}

} // namespace cere
