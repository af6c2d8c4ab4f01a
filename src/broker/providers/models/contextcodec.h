#pragma once

#include "broker/providers/models/modelcodec.h"

namespace cere {

/// Any codec, for one request, with context put before the user's last message. The context exists only in
/// the encoded body.
class ContextCodec : public ModelCodec {
public:
    /// Takes as many of `offered` as fit in `room` tokens.
    ContextCodec(ModelCodec& codec, const QList<Context>& offered, qint64 room);

    qint64 addedTokens() const { return m_tokens; }
    /// `error`, unless it quotes the context: servers echo requests, and errors are stored.
    QString withoutEcho(const QString& error) const;

    http::Request encode(const ChatRequest& request) const override;
    QString explain(const http::Failure& failure, const QString& model) const override;

    Provider::Identity identity() const override { return m_codec.identity(); }
    Result<QUrl> server() const override { return m_codec.server(); }
    Task<protocol::ProviderStatus> catalog(QUrl server, std::stop_token stop) override {
        return m_codec.catalog(server, stop);
    }
    Task<http::Outcome<qint64>> contextTokens(QUrl server, QString model, std::stop_token stop) override {
        return m_codec.contextTokens(server, model, stop);
    }
    std::unique_ptr<ReplyDecoder> makeDecoder() const override { return m_codec.makeDecoder(); }
    bool isOverflow(const http::Failure& failure) const override { return m_codec.isOverflow(failure); }

private:
    ChatRequest withContext(ChatRequest request) const;

    ModelCodec& m_codec;
    QList<Context> m_contexts;
    qint64 m_tokens = 0;
};

} // namespace cere
