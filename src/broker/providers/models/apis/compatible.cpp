#include "base/serveraddress.h"
#include "broker/providers/models/apis/apicodec.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/chatloop.h"
#include "broker/providers/models/eventstream.h"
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

/// Text, or a list of typed parts.
void readContent(const QJsonValue& content, Answer& answer) {
    answer.say(content.toString());
    for (const QJsonValue part : content.toArray()) {
        if (part["type"_L1] == "text"_L1)
            answer.say(part["text"_L1].toString());
    }
}

class CompatibleCodec : public ApiCodec {
public:
    using ApiCodec::ApiCodec;

protected:
    CatalogPage readCatalog(const QJsonObject& page) const override {
        CatalogPage catalog;
        for (const QJsonValue model : page["data"_L1].toArray()) {
            if (const auto id = model["id"_L1].toString(); !id.contains("embed"_L1, Qt::CaseInsensitive))
                catalog.models.append({.id = id, .contextTokens = listedContext(model)});
        }
        return catalog;
    }

    qint64 declaredContext() const override { return valueOf(settings::compatibleContext); }

    /// The only model of a keyless server on this computer, as llama.cpp and vLLM have.
    QString freeModel(const QUrl& server, const QList<Listed>& models) const override {
        const bool isOwn = isLoopback(server) && !valueOf(settings::compatibleNeedsKey);
        return isOwn && models.size() == 1 && !models[0].id.endsWith("cloud"_L1) ? models[0].id : QString{};
    }

    http::Request chatRequest(const ChatRequest& request, const Listed& /*model*/) const override {
        QJsonObject body{{"model", request.model},
                         {"messages", plainMessages(request)},
                         {"stream", valueOf(settings::compatibleStreams)}};
        if (const auto limit = valueOf(settings::compatibleOutput); limit > 0)
            body["max_tokens"_L1] = limit;
        return {.url = withPath(request.server, u"/chat/completions"_s), .body = body};
    }

    std::optional<TurnEnd> readEvent(const QJsonObject& event, Answer& answer) const override {
        if (event["type"_L1] == EventStream::doneType)
            return TurnEnd{};
        const auto choice = event["choices"_L1][0];
        const bool inOnePiece = !choice["delta"_L1].isObject() && choice["message"_L1].isObject();
        const auto message = choice[inOnePiece ? "message"_L1 : "delta"_L1];
        if (!message["reasoning_content"_L1].toString(message["reasoning"_L1].toString()).isEmpty())
            answer.think();
        readContent(message["content"_L1], answer);
        answer.say(message["refusal"_L1].toString());

        const auto reason = choice["finish_reason"_L1].toString();
        if (choice["error"_L1].isObject())
            return brokenOff(http::errorText(choice.toObject()));
        if (reason.isEmpty() && !inOnePiece)
            return std::nullopt;
        if (reason.endsWith("length"_L1) || reason == "max_tokens"_L1)
            return Answer::cutByLimit();
        // Servers have many words for a natural end, and none for a failure that can be relied on.
        const bool natural = reason.isEmpty() || reason.startsWith("stop"_L1, Qt::CaseInsensitive) ||
                             reason.startsWith("eos"_L1) || reason.startsWith("end"_L1);
        return natural ? TurnEnd{} : brokenOff(reason);
    }
};

} // namespace

std::unique_ptr<Provider> makeCompatible(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"compatible"_s,
                       .name = u"Compatible endpoint"_s,
                       .address = &settings::compatibleUrl,
                       .model = &settings::compatibleModel,
                       .needsKey = &settings::compatibleNeedsKey};
    return std::make_unique<ChatLoop>(std::make_unique<CompatibleCodec>(spec, settings, keys));
}

} // namespace cere
