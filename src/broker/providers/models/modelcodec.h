#pragma once

#include "base/http/http.h"
#include "broker/providers/models/answer.h"

namespace cere {

/// What one model on one server can take.
struct ModelFacts {
    qint64 contextTokens = 0; ///< The size that requests will really have.
    bool tools = false;
    bool images = false;
    bool local = false;
};

struct ChatRequest {
    QUrl server;
    QString model;
    qint64 contextTokens = 0;
    QString instructions;
    QList<ToolOffer> tools;
    /// Oldest first. It starts with the user's, and ends with the user's or with a response that made calls.
    QList<ChatMessage> messages;
};

/// Reads one streamed reply.
class ReplyDecoder {
public:
    ReplyDecoder() = default;
    virtual ~ReplyDecoder() = default;
    Q_DISABLE_COPY_MOVE(ReplyDecoder)

    /// The most bytes that one line or one event may have.
    static constexpr qsizetype sizeLimit = qsizetype{64} * 1024 * 1024;

    /// Takes one line of the body, which may be empty. Gives the reply's end once the server has declared it.
    virtual std::optional<TurnEnd> read(const QByteArray& line, Answer& answer) = 0;
    /// Takes the end of the body, if no line declared the reply's.
    virtual std::optional<TurnEnd> finish(Answer& /*answer*/) { return std::nullopt; }
};

/// One model server's wire format. The chat loop does everything else.
class ModelCodec {
public:
    ModelCodec() = default;
    virtual ~ModelCodec() = default;
    Q_DISABLE_COPY_MOVE(ModelCodec)

    virtual Provider::Identity identity() const = 0;
    virtual bool mayTakeImages() const { return true; }
    /// The server for new conversations.
    virtual Result<QUrl> server() const = 0;
    virtual Task<protocol::ProviderStatus> catalog(QUrl server, std::stop_token stop) = 0;
    virtual Task<http::Outcome<ModelFacts>> describe(QUrl server, QString model, std::stop_token stop) = 0;

    virtual http::Request encode(const ChatRequest& request) const = 0;
    virtual std::unique_ptr<ReplyDecoder> makeDecoder() const = 0;
    /// Whether a native response is valid only after exactly the messages that it answered.
    virtual bool bindsResponsesToHistory() const { return false; }

    /// The cause of a failed request, with the way out.
    virtual QString explain(const http::Failure& failure, const QString& model) const = 0;
    /// Whether the server refused a request for being longer than the context.
    virtual bool isOverflow(const http::Failure& failure) const = 0;
};

/// Adds `value` to `object`, unless it is an empty text or list. Some servers refuse those.
void addIfAny(QJsonObject& object, QLatin1StringView key, const QJsonValue& value);
/// Tools as chat completions and Ollama declare them.
QJsonArray functionTools(const QList<ToolOffer>& tools);

} // namespace cere
