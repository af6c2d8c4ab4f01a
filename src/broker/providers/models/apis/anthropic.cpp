#include "base/serveraddress.h"
#include "broker/providers/models/apis/apicodec.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/chatloop.h"
#include "protocol/apisettings.h"

namespace cere {
namespace {

class AnthropicCodec : public ApiCodec {
public:
    using ApiCodec::ApiCodec;

protected:
    Headers headers(const QByteArray& key) const override {
        return {{"x-api-key"_ba, key}, {"anthropic-version"_ba, "2023-06-01"_ba}};
    }

    CatalogPage readCatalog(const QJsonObject& page) const override {
        CatalogPage catalog;
        for (const QJsonValue model : page["data"_L1].toArray()) {
            catalog.models.append({.id = model["id"_L1].toString(),
                                   .label = model["display_name"_L1].toString(),
                                   .contextTokens = model["max_input_tokens"_L1].toInteger(),
                                   .outputTokens = model["max_tokens"_L1].toInteger()});
        }
        if (page["has_more"_L1].toBool())
            catalog.nextQuery = queryItem(u"after_id"_s, page["last_id"_L1].toString());
        return catalog;
    }

    /// Earlier thinking is never sent back, so no signature can outlive the history that it was made for.
    http::Request chatRequest(const ChatRequest& request, const Listed& model) const override {
        constexpr qint64 assumedOutput = 4096;
        return {.url = withPath(request.server, u"/messages"_s),
                .body =
                    QJsonObject{{"model", request.model},
                                {"messages", plainMessages(request)},
                                {"max_tokens", model.outputTokens > 0 ? model.outputTokens : assumedOutput},
                                {"stream", true}}};
    }

    std::optional<TurnEnd> readEvent(const QJsonObject& event, Answer& answer) const override {
        const auto type = event["type"_L1].toString();
        if (type == "message_stop"_L1)
            return TurnEnd{};
        if (type == "message_delta"_L1)
            return earlyEnd(event["delta"_L1]["stop_reason"_L1].toString());
        const auto part = event[type == "content_block_start"_L1 ? "content_block"_L1 : "delta"_L1];
        if (part["type"_L1].toString().endsWith("thinking"_L1)) {
            answer.beginPart();
            answer.think();
        }
        answer.say(part["text"_L1].toString());
        return std::nullopt;
    }

private:
    std::optional<TurnEnd> earlyEnd(const QString& reason) const {
        if (reason.isEmpty() || reason == "end_turn"_L1 || reason == "stop_sequence"_L1)
            return std::nullopt;
        const bool limited = reason == "max_tokens"_L1 || reason == "model_context_window_exceeded"_L1;
        return limited ? Answer::cutByLimit() : brokenOff(reason);
    }
};

} // namespace

std::unique_ptr<Provider> makeAnthropic(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"anthropic"_s,
                       .name = u"Claude API"_s,
                       .address = &settings::anthropicUrl,
                       .model = &settings::anthropicModel,
                       .addressVariable = "ANTHROPIC_BASE_URL",
                       .keyVariables = {"ANTHROPIC_API_KEY"}};
    return std::make_unique<ChatLoop>(std::make_unique<AnthropicCodec>(spec, settings, keys));
}

} // namespace cere
