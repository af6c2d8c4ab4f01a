#include "base/serveraddress.h"
#include "broker/providers/models/apis/apicodec.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/chatloop.h"
#include "protocol/apisettings.h"

#include <QRegularExpression>

namespace cere {
namespace {

class ResponsesReader : public EventReader {
public:
    std::optional<TurnEnd> read(const QJsonObject& event, Answer& answer) override {
        const auto type = event["type"_L1].toString();
        if (type == "response.output_text.delta"_L1 || type == "response.refusal.delta"_L1) {
            answer.say(event["delta"_L1].toString());
        } else if (type.startsWith("response.reasoning"_L1) && type.endsWith("text.delta"_L1)) {
            answer.think(event["delta"_L1].toString());
        } else if (type == "response.output_item.added"_L1) {
            answer.beginPart();
            if (event["item"_L1]["type"_L1] == "reasoning"_L1)
                answer.think({});
        } else if (type == "response.output_item.done"_L1) {
            completeItem(event["item"_L1], answer);
        } else {
            return endOf(type, event["response"_L1], answer);
        }
        return std::nullopt;
    }

private:
    void completeItem(const QJsonValue& item, Answer& answer) {
        if (item["type"_L1] == "function_call"_L1)
            answer.addCall({.id = item["call_id"_L1].toString(),
                            .name = item["name"_L1].toString(),
                            .arguments = item["arguments"_L1].toString()});
        // Nothing is stored, so reasoning that comes without its content cannot be referred to.
        const bool isReasoning = item["type"_L1] == "reasoning"_L1;
        m_replayable = m_replayable && (!isReasoning || item["encrypted_content"_L1].isString());
        m_worthKeeping = m_worthKeeping || isReasoning || item["phase"_L1].isString();
        m_items.append(item);
    }

    std::optional<TurnEnd> endOf(const QString& type, const QJsonValue& response, Answer& answer) {
        answer.countTokens(response["usage"_L1]["input_tokens"_L1].toInteger(),
                           response["usage"_L1]["output_tokens"_L1].toInteger());
        if (type == "response.failed"_L1 || response["status"_L1] == "failed"_L1)
            return TurnEnd::failed(http::errorText(response.toObject()));
        if (type == "response.incomplete"_L1 || response["status"_L1] == "incomplete"_L1) {
            const auto reason = response["incomplete_details"_L1]["reason"_L1].toString();
            return reason.endsWith("tokens"_L1) ? Answer::cutByLimit() : TurnEnd::failed(reason);
        }
        if (type != "response.completed"_L1)
            return std::nullopt;
        // Reasoning with no item after it is refused.
        while (!m_items.isEmpty() && m_items.last().toObject()["type"_L1] == "reasoning"_L1)
            m_items.removeLast();
        if (m_replayable && m_worthKeeping)
            answer.setNative(m_items);
        return TurnEnd{};
    }

    QJsonArray m_items;
    bool m_replayable = true;
    bool m_worthKeeping = false;
};

/// Plain text, or a list of parts if there are images.
QJsonValue inputContent(const QString& text, const QList<Image>& images) {
    if (images.isEmpty())
        return text;
    QJsonArray parts{QJsonObject{{"type", "input_text"}, {"text", text}}};
    for (const auto& image : images)
        parts.append(QJsonObject{{"type", "input_image"}, {"image_url", image.dataUrl()}});
    return parts;
}

void appendItems(QJsonArray& input, const ChatMessage& message) {
    for (const QJsonValue item : message.native)
        input.append(item);
    if (message.isUsers())
        input.append(QJsonObject{{"role", "user"}, {"content", inputContent(message.text, message.images)}});
    else if (message.native.isEmpty() && !message.text.isEmpty())
        input.append(QJsonObject{{"role", "assistant"}, {"content", message.text}});
    for (const auto& call : message.native.isEmpty() ? message.calls : QList<ModelCall>{})
        input.append(QJsonObject{{"type", "function_call"},
                                 {"call_id", call.id},
                                 {"name", call.name},
                                 {"arguments", call.arguments}});
    for (const auto& call : message.calls) {
        const auto images = &call == &message.calls.last() ? message.images : QList<Image>{};
        input.append(QJsonObject{{"type", "function_call_output"},
                                 {"call_id", call.id},
                                 {"output", inputContent(call.resultOrUnknown().text, images)}});
    }
}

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
        QJsonArray input;
        for (const auto& message : request.messages)
            appendItems(input, message);
        QJsonArray tools;
        for (const auto& [name, description, parameters] : request.tools)
            tools.append(QJsonObject{{"type", "function"},
                                     {"name", name},
                                     {"description", description},
                                     {"parameters", parameters},
                                     {"strict", false}});

        QJsonObject body{{"model", request.model},
                         {"instructions", request.instructions},
                         {"input", input},
                         {"stream", true},
                         {"store", false}};
        addIfAny(body, "tools"_L1, tools);
        // A model that does not reason refuses to be asked for its reasoning.
        static const QRegularExpression unreasoning{u"^(ft:)?(gpt-[34]|chatgpt)|-chat"_s};
        if (!request.model.contains(unreasoning))
            body["include"_L1] = QJsonArray{"reasoning.encrypted_content"};
        return {.url = withPath(request.server, u"/responses"_s), .body = body};
    }

    std::unique_ptr<EventReader> makeReader() const override { return std::make_unique<ResponsesReader>(); }
};

} // namespace

std::unique_ptr<Provider> makeOpenAi(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"openai"_s,
                       .name = u"OpenAI API"_s,
                       .address = &settings::openAiUrl,
                       .model = &settings::openAiModel,
                       .addressVariable = "OPENAI_BASE_URL",
                       .keyVariables = {"OPENAI_API_KEY"}};
    return std::make_unique<ChatLoop>(std::make_unique<OpenAiCodec>(spec, settings, keys), settings);
}

} // namespace cere
