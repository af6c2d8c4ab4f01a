#include "base/serveraddress.h"
#include "broker/providers/models/apis/apicodec.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/chatloop.h"
#include "protocol/apisettings.h"

#include <QRegularExpression>

namespace cere {
namespace {

class OpenAiCodec : public ApiCodec {
public:
    using ApiCodec::ApiCodec;

protected:
    CatalogPage readCatalog(const QJsonObject& page) const override {
        // The catalog does not say what a model is for.
        static const QRegularExpression noChat{
            u"embedding|moderation|whisper|tts|transcribe|audio|realtime|dall-e|image|sora|^babbage|^davinci|"
            "turbo-instruct"_s};
        std::multimap<qint64, QString, std::greater<>> newestFirst;
        for (const QJsonValue model : page["data"_L1].toArray())
            newestFirst.emplace(model["created"_L1].toInteger(), model["id"_L1].toString());
        CatalogPage catalog;
        for (const auto& [created, id] : newestFirst) {
            if (!id.contains(noChat))
                catalog.models.append({.id = id});
        }
        return catalog;
    }

    http::Request chatRequest(const ChatRequest& request, const Listed& /*model*/) const override {
        return {.url = withPath(request.server, u"/responses"_s),
                .body = QJsonObject{{"model", request.model},
                                    {"input", plainMessages(request)},
                                    {"stream", true},
                                    {"store", false}}};
    }

    std::optional<TurnEnd> readEvent(const QJsonObject& event, Answer& answer) const override {
        const auto type = event["type"_L1].toString();
        const auto response = event["response"_L1];
        if (type == "response.output_text.delta"_L1 || type == "response.refusal.delta"_L1) {
            answer.say(event["delta"_L1].toString());
        } else if (type == "response.output_item.added"_L1) {
            answer.beginPart();
            if (event["item"_L1]["type"_L1] == "reasoning"_L1)
                answer.think();
        } else if (type == "response.failed"_L1 || response["status"_L1] == "failed"_L1) {
            return brokenOff(http::errorText(response.toObject()));
        } else if (type == "response.incomplete"_L1 || response["status"_L1] == "incomplete"_L1) {
            const auto reason = response["incomplete_details"_L1]["reason"_L1].toString();
            return reason.endsWith("tokens"_L1) ? Answer::cutByLimit() : brokenOff(reason);
        } else if (type == "response.completed"_L1) {
            return TurnEnd{};
        }
        return std::nullopt;
    }
};

} // namespace

std::unique_ptr<Provider> makeOpenAi(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"openai"_s,
                       .name = u"OpenAI API"_s,
                       .address = &settings::openAiUrl,
                       .model = &settings::openAiModel,
                       .addressVariable = "OPENAI_BASE_URL",
                       .keyVariables = {"OPENAI_API_KEY"}};
    return std::make_unique<ChatLoop>(std::make_unique<OpenAiCodec>(spec, settings, keys));
}

} // namespace cere
