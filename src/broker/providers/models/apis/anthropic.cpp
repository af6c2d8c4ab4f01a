#include "base/serveraddress.h"
#include "base/text.h"
#include "broker/providers/models/apis/apicodec.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/chatloop.h"
#include "protocol/apisettings.h"

namespace cere {
namespace {

class MessagesReader : public EventReader {
public:
    std::optional<TurnEnd> read(const QJsonObject& event, Answer& answer) override {
        const auto type = event["type"_L1].toString();
        if (type == "content_block_delta"_L1) {
            extendBlock(event["delta"_L1], answer);
        } else if (type == "content_block_start"_L1) {
            m_block = {.start = event["content_block"_L1].toObject()};
            if (m_block.start["type"_L1].toString().endsWith("thinking"_L1)) {
                answer.beginPart();
                answer.think({});
            }
            extendBlock(m_block.start, answer);
        } else if (type == "content_block_stop"_L1) {
            closeBlock(answer);
        } else if (type == "message_start"_L1) {
            count(event["message"_L1]["usage"_L1], answer);
        } else if (type == "message_delta"_L1) {
            count(event["usage"_L1], answer);
            return earlyEnd(event["delta"_L1]["stop_reason"_L1].toString());
        } else if (type == "message_stop"_L1) {
            answer.setNative(m_hasThought ? m_blocks : QJsonArray{});
            return TurnEnd{};
        }
        return std::nullopt;
    }

private:
    struct Block {
        QJsonObject start;
        QString body; ///< Its text, its thinking or its input.
        QString signature;
    };

    void extendBlock(const QJsonValue& delta, Answer& answer) {
        const auto said = delta["text"_L1].toString();
        const auto thought = delta["thinking"_L1].toString();
        answer.say(said);
        if (!thought.isEmpty())
            answer.think(thought);
        m_block.body += said + thought + delta["partial_json"_L1].toString();
        m_block.signature += delta["signature"_L1].toString();
    }

    void closeBlock(Answer& answer) {
        auto [block, body, signature] = std::exchange(m_block, {});
        const auto type = block["type"_L1].toString();
        m_hasThought = m_hasThought || type.endsWith("thinking"_L1);
        if (type == "tool_use"_L1) {
            const ModelCall call{
                .id = block["id"_L1].toString(), .name = block["name"_L1].toString(), .arguments = body};
            block["input"_L1] = call.soundArguments();
            answer.addCall(call);
        } else if (type == "text"_L1 || type == "thinking"_L1) {
            block[type] = body;
            addIfAny(block, "signature"_L1, signature);
        }
        if (type != "text"_L1 || !text::isBlank(body))
            m_blocks.append(block);
    }

    static void count(const QJsonValue& usage, Answer& answer) {
        answer.countTokens(usage["input_tokens"_L1].toInteger() +
                               usage["cache_read_input_tokens"_L1].toInteger() +
                               usage["cache_creation_input_tokens"_L1].toInteger(),
                           usage["output_tokens"_L1].toInteger());
    }

    static std::optional<TurnEnd> earlyEnd(const QString& reason) {
        if (reason.isEmpty() || reason == "end_turn"_L1 || reason == "stop_sequence"_L1 ||
            reason == "tool_use"_L1)
            return std::nullopt;
        const bool limited = reason == "max_tokens"_L1 || reason == "model_context_window_exceeded"_L1;
        return limited ? Answer::cutByLimit() : TurnEnd::failed(reason);
    }

    Block m_block;
    QJsonArray m_blocks;
    bool m_hasThought = false;
};

/// Blank text is refused, so it makes no block.
QJsonArray contentBlocks(const QString& text, const QList<Image>& images) {
    QJsonArray blocks;
    for (const auto& image : images) {
        const QJsonObject source{{"type", "base64"}, {"media_type", image.mime}, {"data", image.base64()}};
        blocks.append(QJsonObject{{"type", "image"}, {"source", source}});
    }
    if (!text::isBlank(text))
        blocks.append(QJsonObject{{"type", "text"}, {"text", text}});
    return blocks;
}

void appendBlocks(QJsonArray& messages, const ChatMessage& message) {
    auto blocks = contentBlocks(message.text, message.isUsers() ? message.images : QList<Image>{});
    QJsonArray results;
    for (const auto& call : message.calls) {
        blocks.append(QJsonObject{
            {"type", "tool_use"}, {"id", call.id}, {"name", call.name}, {"input", call.soundArguments()}});
        const auto [said, failed] = call.resultOrUnknown();
        const auto images = &call == &message.calls.last() ? message.images : QList<Image>{};
        results.append(QJsonObject{{"type", "tool_result"},
                                   {"tool_use_id", call.id},
                                   {"is_error", failed},
                                   {"content", contentBlocks(said, images)}});
    }
    messages.append(QJsonObject{{"role", json::nameOf(message.role)},
                                {"content", message.native.isEmpty() ? blocks : message.native}});
    if (!results.isEmpty())
        messages.append(QJsonObject{{"role", "user"}, {"content", results}});
}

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

    http::Request chatRequest(const ChatRequest& request, const Listed& model) const override {
        constexpr qint64 assumedOutput = 4096;
        QJsonArray messages;
        for (const auto& message : request.messages)
            appendBlocks(messages, message);
        QJsonArray tools;
        for (const auto& [name, description, parameters] : request.tools)
            tools.append(
                QJsonObject{{"name", name}, {"description", description}, {"input_schema", parameters}});
        QJsonObject body{{"model", request.model},
                         {"system", request.instructions},
                         {"messages", messages},
                         {"max_tokens", model.outputTokens > 0 ? model.outputTokens : assumedOutput},
                         {"stream", true}};
        addIfAny(body, "tools"_L1, tools);
        return {.url = withPath(request.server, u"/messages"_s), .body = body};
    }

    std::unique_ptr<EventReader> makeReader() const override { return std::make_unique<MessagesReader>(); }
    bool bindsResponsesToHistory() const override { return true; }
};

} // namespace

std::unique_ptr<Provider> makeAnthropic(const Settings& settings, Keys& keys) {
    const ApiSpec spec{.id = u"anthropic"_s,
                       .name = u"Claude API"_s,
                       .address = &settings::anthropicUrl,
                       .model = &settings::anthropicModel,
                       .addressVariable = "ANTHROPIC_BASE_URL",
                       .keyVariables = {"ANTHROPIC_API_KEY"}};
    return std::make_unique<ChatLoop>(std::make_unique<AnthropicCodec>(spec, settings, keys), settings);
}

} // namespace cere
