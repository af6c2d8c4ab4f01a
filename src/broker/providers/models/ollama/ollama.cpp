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
        if (!message["thinking"_L1].toString().isEmpty())
            answer.think();
        answer.say(message["content"_L1].toString());
        if (!chunk["done"_L1].toBool())
            return std::nullopt;
        return chunk["done_reason"_L1] == "length"_L1 ? Answer::cutByLimit() : TurnEnd{};
    }
};

class OllamaCodec : public ModelCodec {
public:
    explicit OllamaCodec(const Settings& settings) : m_settings(settings) {}

    Provider::Identity identity() const override {
        return {.id = u"ollama"_s, .name = u"Ollama"_s, .kind = protocol::ProviderKind::Model};
    }

    Result<QUrl> server() const override {
        if (const auto saved = m_settings.get(settings::ollamaUrl); !saved.isEmpty())
            return QUrl{saved};
        for (const char* variable : {"CERE_OLLAMA_HOST", "OLLAMA_HOST"}) {
            const auto given = qEnvironmentVariable(variable).trimmed();
            if (given.isEmpty())
                continue;
            const auto address = settings::tidyOllamaAddress(given);
            if (!address)
                return fail(ErrorCode::InvalidParams,
                            u"%1: %2."_s.arg(QLatin1StringView{variable}, address.error().message));
            return QUrl{*address};
        }
        return QUrl{QLatin1StringView{settings::ollamaUrl.spec.placeholder}};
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

    Task<http::Outcome<qint64>> contextTokens(QUrl server, QString model, std::stop_token stop) override {
        const auto longest = co_await ollama::longestContext(server, model, stop);
        if (!longest)
            co_return std::unexpected{longest.error()};
        const auto chosen = m_settings.get(settings::ollamaContext);
        co_return std::min(chosen, longest->value_or(chosen));
    }

    http::Request encode(const ChatRequest& request) const override {
        QJsonArray messages;
        for (const auto& [role, text] : request.messages)
            messages.append(QJsonObject{{"role", json::nameOf(role)}, {"content", text}});
        // Left alone, Ollama picks a small context and cuts what does not fit without a word.
        return {.url = withPath(request.server, u"/api/chat"_s),
                .body = QJsonObject{{"model", request.model},
                                    {"messages", messages},
                                    {"stream", true},
                                    {"truncate", false},
                                    {"shift", false},
                                    {"options", QJsonObject{{"num_ctx", request.contextTokens}}}}};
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
    return std::make_unique<ChatLoop>(std::make_unique<OllamaCodec>(settings));
}

} // namespace cere
