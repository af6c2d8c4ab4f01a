#include "broker/providers/models/ollama/ollama.h"

#include "base/serveraddress.h"
#include "broker/providers/models/chatloop.h"
#include "broker/providers/models/ollama/ollamacatalog.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"

namespace cere {
namespace {

using protocol::Readiness;

class OllamaDecoder : public ReplyDecoder {
public:
    std::optional<TurnEnd> read(const QByteArray& line, Answer& answer) override {
        if (line.isEmpty())
            return std::nullopt;
        const auto parsed = json::parse(line);
        if (!parsed)
            return TurnEnd::failed(u"Ollama sent a line that is not JSON. Check the server's address."_s);
        const auto chunk = parsed->toObject();
        if (chunk.contains("error"_L1))
            return TurnEnd::failed(u"Ollama failed: "_s + http::errorText(chunk));

        const auto message = chunk["message"_L1];
        if (const auto thought = message["thinking"_L1].toString(); !thought.isEmpty()) {
            m_thinking += thought;
            answer.think(thought);
        }
        answer.say(message["content"_L1].toString());
        for (const QJsonValue call : message["tool_calls"_L1].toArray()) {
            const auto function = call["function"_L1];
            const auto arguments = function["arguments"_L1];
            answer.addCall({.id = call["id"_L1].toString(),
                            .name = function["name"_L1].toString(),
                            .arguments = arguments.isObject() ? QString::fromUtf8(json::serialise(arguments))
                                                              : arguments.toString()});
        }
        if (!chunk["done"_L1].toBool())
            return std::nullopt;
        answer.countTokens(chunk["prompt_eval_count"_L1].toInteger(), chunk["eval_count"_L1].toInteger());
        if (!m_thinking.isEmpty())
            answer.setNative({m_thinking});
        return chunk["done_reason"_L1] == "length"_L1 ? Answer::cutByLimit() : TurnEnd{};
    }

private:
    QString m_thinking;
};

void appendMessage(QJsonArray& messages, const ChatMessage& message) {
    QJsonArray calls;
    QList<QJsonObject> entries{{{"role", json::nameOf(message.role)}, {"content", message.text}}};
    for (const auto& call : message.calls) {
        QJsonObject made{
            {"function", QJsonObject{{"name", call.name}, {"arguments", call.soundArguments()}}}};
        addIfAny(made, "id"_L1, call.id);
        calls.append(made);
        entries.append(
            {{"role", "tool"}, {"tool_name", call.name}, {"content", call.resultOrUnknown().text}});
        addIfAny(entries.last(), "tool_call_id"_L1, call.id);
    }
    QJsonArray images;
    for (const auto& image : message.images)
        images.append(image.base64());
    addIfAny(entries.first(), "thinking"_L1, message.native.at(0));
    addIfAny(entries.first(), "tool_calls"_L1, calls);
    addIfAny(entries.last(), "images"_L1, images);
    for (const auto& entry : entries)
        messages.append(entry);
}

class OllamaCodec : public ModelCodec {
public:
    explicit OllamaCodec(const Settings& settings) : m_settings(settings) {}

    Provider::Identity identity() const override {
        return {.id = u"ollama"_s, .name = u"Ollama"_s, .kind = protocol::ProviderKind::Model};
    }

    Result<QUrl> server() const override {
        return settings::ollamaServer(m_settings.get(settings::ollamaUrl));
    }

    Task<protocol::ProviderStatus> catalog(QUrl server, std::stop_token stop) override {
        protocol::ProviderStatus status{.readiness = Readiness::Ready, .location = displayAddress(server)};
        const auto models = co_await ollama::chatModels(server, stop);
        if (!models) {
            status.readiness = Readiness::Unreachable;
            status.problem = explain(models.error(), {});
            co_return status;
        }
        status.models = *models;
        status.version = co_await ollama::version(server, stop);
        status.defaultModel = m_settings.get(settings::ollamaModel);
        const auto local = std::ranges::find(status.models, false, &protocol::ModelInfo::cloud);
        if (status.defaultModel.isEmpty() && local != status.models.end())
            status.defaultModel = local->id;
        if (status.models.isEmpty() && status.defaultModel.isEmpty()) {
            status.readiness = Readiness::NoModels;
            status.problem =
                u"Ollama has no chat model yet. Get one with `ollama pull`, followed by its name."_s;
        }
        co_return status;
    }

    Task<http::Outcome<ModelFacts>> describe(QUrl server, QString model, std::stop_token stop) override {
        auto facts = co_await ollama::describe(server, model, stop);
        if (const auto chosen = m_settings.get(settings::ollamaContext);
            facts && (facts->contextTokens <= 0 || facts->contextTokens > chosen))
            facts->contextTokens = chosen;
        co_return facts;
    }

    http::Request encode(const ChatRequest& request) const override {
        QJsonArray messages{QJsonObject{{"role", "system"}, {"content", request.instructions}}};
        for (const auto& message : request.messages)
            appendMessage(messages, message);
        // Left alone, Ollama picks a small context and cuts what does not fit without a word.
        QJsonObject body{
            {"model", request.model}, {"messages", messages},
            {"stream", true},         {"truncate", false},
            {"shift", false},         {"options", QJsonObject{{"num_ctx", request.contextTokens}}}};
        addIfAny(body, "tools"_L1, functionTools(request.tools));
        return {.url = withPath(request.server, u"/api/chat"_s), .body = body};
    }

    std::unique_ptr<ReplyDecoder> makeDecoder() const override { return std::make_unique<OllamaDecoder>(); }

    QString explain(const http::Failure& failure, const QString& model) const override {
        const auto& cause = failure.error.message;
        if (failure.unreachable)
            return cause +
                   u" Start Ollama with `ollama serve`, or give its address in the setting ollama.url."_s;
        if (failure.status == 404 && failure.said.contains("model"_L1) && !model.isEmpty())
            return u"Ollama has no model “%1”. Get it with `ollama pull %1`, or choose another."_s.arg(model);
        if (failure.status == 401)
            return cause + u" For a Cloud model, run `ollama signin` on the server."_s;
        return cause;
    }

    bool isOverflow(const http::Failure& failure) const override {
        return failure.status == 400 && failure.said.contains("context"_L1) &&
               failure.said.contains("exceed"_L1);
    }

private:
    const Settings& m_settings;
};

} // namespace

std::unique_ptr<Provider> makeOllama(const Settings& settings) {
    return std::make_unique<ChatLoop>(std::make_unique<OllamaCodec>(settings), settings);
}

} // namespace cere
