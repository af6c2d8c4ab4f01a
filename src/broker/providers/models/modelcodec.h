#pragma once

#include "base/http/http.h"
#include "broker/providers/models/answer.h"

namespace cere {

struct ChatMessage {
    protocol::Role role;
    QString text;
};

struct ChatRequest {
    QUrl server;
    QString model;
    qint64 contextTokens = 0;
    QList<ChatMessage> messages; ///< Oldest first. The first and the last are the user's.
};

/// Reads one streamed reply.
class ReplyDecoder {
public:
    ReplyDecoder() = default;
    virtual ~ReplyDecoder() = default;
    Q_DISABLE_COPY_MOVE(ReplyDecoder)

    /// The most bytes that one line or one event may have.
    static constexpr qsizetype sizeLimit = qsizetype{64} * 1024 * 1024;

    /// Takes one line of the body, which may be empty. Gives the turn's end once the server has declared it.
    virtual std::optional<TurnEnd> read(const QByteArray& line, Answer& answer) = 0;
    /// Takes the end of the body, if no line declared the turn's.
    virtual std::optional<TurnEnd> finish(Answer& /*answer*/) { return std::nullopt; }
};

/// One model server's wire format. The chat loop does everything else.
class ModelCodec {
public:
    ModelCodec() = default;
    virtual ~ModelCodec() = default;
    Q_DISABLE_COPY_MOVE(ModelCodec)

    virtual Provider::Identity identity() const = 0;
    /// The server for new conversations.
    virtual Result<QUrl> server() const = 0;
    virtual Task<protocol::ProviderStatus> catalog(QUrl server, std::stop_token stop) = 0;
    /// The context size that requests to `model` will really have.
    virtual Task<http::Outcome<qint64>> contextTokens(QUrl server, QString model, std::stop_token stop) = 0;

    virtual http::Request encode(const ChatRequest& request) const = 0;
    virtual std::unique_ptr<ReplyDecoder> makeDecoder() const = 0;

    /// The cause of a failed request, with the way out.
    virtual QString explain(const http::Failure& failure, const QString& model) const = 0;
    /// Whether the server refused a request for being longer than the context.
    virtual bool isOverflow(const http::Failure& failure) const = 0;
};

} // namespace cere
