#include "base/serveraddress.h"
#include "broker/providers/models/apis/apicodec.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/chatloop.h"
#include "protocol/apisettings.h"

namespace cere {
namespace {

QString withoutCollection(const QString& model) {
    constexpr auto collection = "models/"_L1;
    return model.startsWith(collection) ? model.sliced(collection.size()) : model;
}

/// Gemma is served by the same API, with neither tools nor a system instruction.
bool isGemma(const QString& model) {
    return withoutCollection(model).startsWith("gemma"_L1);
}

class ContentReader : public EventReader {
public:
    std::optional<TurnEnd> read(const QJsonObject& event, Answer& answer) override {
        if (const auto blocked = event["promptFeedback"_L1]["blockReason"_L1]; blocked.isString())
            return TurnEnd::failed(u"the message was blocked (%1)"_s.arg(blocked.toString()));
        const auto candidate = event["candidates"_L1][0];
        for (const QJsonValue part : candidate["content"_L1]["parts"_L1].toArray())
            readPart(part, answer);
        const auto usage = event["usageMetadata"_L1];
        answer.countTokens(usage["promptTokenCount"_L1].toInteger(),
                           usage["candidatesTokenCount"_L1].toInteger() +
                               usage["thoughtsTokenCount"_L1].toInteger());

        const auto reason = candidate["finishReason"_L1].toString();
        if (reason.isEmpty() || reason == "FINISH_REASON_UNSPECIFIED"_L1)
            return std::nullopt;
        if (reason != "STOP"_L1)
            return reason == "MAX_TOKENS"_L1 ? Answer::cutByLimit() : TurnEnd::failed(reason);
        closePlainText();
        answer.setNative(m_signed ? m_parts : QJsonArray{});
        return TurnEnd{};
    }

private:
    /// A signature must come back on the very part that carried it. Only unsigned text may be joined.
    void readPart(const QJsonValue& part, Answer& answer) {
        const auto words = part["text"_L1].toString();
        const auto call = part["functionCall"_L1];
        const bool isThought = part["thought"_L1].toBool();
        if (call.isObject())
            answer.addCall({.id = call["id"_L1].toString(),
                            .name = call["name"_L1].toString(),
                            .arguments = QString::fromUtf8(json::serialise(call["args"_L1].toObject()))});
        else if (isThought)
            answer.think(words);
        else
            answer.say(words);

        const bool isSigned = part["thoughtSignature"_L1].isString();
        m_signed = m_signed || isSigned;
        if (isSigned || call.isObject()) {
            closePlainText();
            m_parts.append(part);
        } else if (!isThought) {
            m_plainText += words;
        }
    }

    void closePlainText() {
        if (!m_plainText.isEmpty())
            m_parts.append(QJsonObject{{"text", std::exchange(m_plainText, {})}});
    }

    QJsonArray m_parts;
    QString m_plainText;
    bool m_signed = false;
};

void appendContents(QJsonArray& contents, const ChatMessage& message) {
    QJsonArray parts;
    if (!message.text.isEmpty())
        parts.append(QJsonObject{{"text", message.text}});
    QJsonArray results;
    for (const auto& call : message.calls) {
        const auto [said, failed] = call.resultOrUnknown();
        QJsonObject made{{"name", call.name}, {"args", call.soundArguments()}};
        QJsonObject result{{"name", call.name},
                           {"response", QJsonObject{{failed ? "error" : "output", said}}}};
        addIfAny(made, "id"_L1, call.id);
        addIfAny(result, "id"_L1, call.id);
        parts.append(QJsonObject{{"functionCall", made}});
        results.append(QJsonObject{{"functionResponse", result}});
    }
    for (const auto& image : message.images)
        (message.isUsers() ? parts : results)
            .append(
                QJsonObject{{"inlineData", QJsonObject{{"mimeType", image.mime}, {"data", image.base64()}}}});
    contents.append(QJsonObject{{"role", message.isUsers() ? "user" : "model"},
                                {"parts", message.native.isEmpty() ? parts : message.native}});
    if (!results.isEmpty())
        contents.append(QJsonObject{{"role", "user"}, {"parts", results}});
}

class GoogleCodec : public ApiCodec {
public:
    using ApiCodec::ApiCodec;

protected:
    Headers headers(const QByteArray& key) const override { return {{"x-goog-api-key"_ba, key}}; }

    CatalogPage readCatalog(const QJsonObject& page) const override {
        CatalogPage catalog{.nextQuery = queryItem(u"pageToken"_s, page["nextPageToken"_L1].toString())};
        for (const QJsonValue model : page["models"_L1].toArray()) {
            if (model["supportedGenerationMethods"_L1].toArray().contains("generateContent"_L1)) {
                catalog.models.append({.id = withoutCollection(model["name"_L1].toString()),
                                       .label = model["displayName"_L1].toString(),
                                       .contextTokens = model["inputTokenLimit"_L1].toInteger()});
            }
        }
        return catalog;
    }

    ModelFacts factsOf(const Listed& model) const override {
        return {.contextTokens = model.contextTokens, .tools = !isGemma(model.id), .images = true};
    }

    http::Request chatRequest(const ChatRequest& request, const Listed& /*model*/) const override {
        QJsonObject body;
        auto messages = request.messages;
        if (isGemma(request.model))
            messages.first().text.prepend(request.instructions + "\n\n"_L1);
        else
            body["systemInstruction"_L1] =
                QJsonObject{{"parts", QJsonArray{QJsonObject{{"text", request.instructions}}}}};
        QJsonArray contents;
        for (const auto& message : messages)
            appendContents(contents, message);
        body["contents"_L1] = contents;

        QJsonArray functions;
        for (const auto& [name, description, parameters] : request.tools)
            functions.append(QJsonObject{
                {"name", name}, {"description", description}, {"parametersJsonSchema", parameters}});
        if (!functions.isEmpty())
            body["tools"_L1] = QJsonArray{QJsonObject{{"functionDeclarations", functions}}};
        // The model's id is one step of the path, whatever was typed.
        const auto model = QString::fromLatin1(QUrl::toPercentEncoding(withoutCollection(request.model)));
        return {.url = QUrl{request.server.toString(QUrl::FullyEncoded) + "/models/"_L1 + model +
                            ":streamGenerateContent?alt=sse"_L1},
                .body = body};
    }

    std::unique_ptr<EventReader> makeReader() const override { return std::make_unique<ContentReader>(); }
};

} // namespace

std::unique_ptr<Provider> makeGoogle(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"google"_s,
                       .name = u"Google AI API"_s,
                       .address = &settings::googleUrl,
                       .model = &settings::googleModel,
                       .addressVariable = "GOOGLE_GEMINI_BASE_URL",
                       .keyVariables = {"GEMINI_API_KEY", "GOOGLE_API_KEY"}};
    return std::make_unique<ChatLoop>(std::make_unique<GoogleCodec>(spec, settings, keys), settings);
}

} // namespace cere
