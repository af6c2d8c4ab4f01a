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

    http::Request chatRequest(const ChatRequest& request, const Listed& /*model*/) const override {
        QJsonArray contents;
        for (const auto& message : request.messages) {
            contents.append(QJsonObject{{"role", message.role == protocol::Role::User ? "user" : "model"},
                                        {"parts", QJsonArray{QJsonObject{{"text", message.text}}}}});
        }
        // The model's id is one step of the path, whatever was typed.
        const auto model = QString::fromLatin1(QUrl::toPercentEncoding(withoutCollection(request.model)));
        return {.url = QUrl{request.server.toString(QUrl::FullyEncoded) + "/models/"_L1 + model +
                            ":streamGenerateContent?alt=sse"_L1},
                .body = QJsonObject{{"contents", contents}}};
    }

    std::optional<TurnEnd> readEvent(const QJsonObject& event, Answer& answer) const override {
        if (const auto blocked = event["promptFeedback"_L1]["blockReason"_L1]; blocked.isString())
            return brokenOff(u"the message was blocked (%1)"_s.arg(blocked.toString()));
        const auto candidate = event["candidates"_L1][0];
        for (const QJsonValue part : candidate["content"_L1]["parts"_L1].toArray()) {
            if (part["thought"_L1].toBool())
                answer.think();
            else
                answer.say(part["text"_L1].toString());
        }
        const auto reason = candidate["finishReason"_L1].toString();
        if (reason.isEmpty() || reason == "FINISH_REASON_UNSPECIFIED"_L1)
            return std::nullopt;
        if (reason == "STOP"_L1)
            return TurnEnd{};
        return reason == "MAX_TOKENS"_L1 ? Answer::cutByLimit() : brokenOff(reason);
    }
};

} // namespace

std::unique_ptr<Provider> makeGoogle(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"google"_s,
                       .name = u"Google AI API"_s,
                       .address = &settings::googleUrl,
                       .model = &settings::googleModel,
                       .addressVariable = "GOOGLE_GEMINI_BASE_URL",
                       .keyVariables = {"GEMINI_API_KEY", "GOOGLE_API_KEY"}};
    return std::make_unique<ChatLoop>(std::make_unique<GoogleCodec>(spec, settings, keys));
}

} // namespace cere
