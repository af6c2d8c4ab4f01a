#pragma once

#include "broker/providers/models/contextwindow.h"

namespace cere {

/// A plain model as a provider: it picks the model, fits the transcript to the context, and streams the
/// reply.
class ChatLoop : public Provider {
public:
    explicit ChatLoop(std::unique_ptr<ModelCodec> codec) : m_codec(std::move(codec)) {}

    Identity identity() const override { return m_codec->identity(); }
    protocol::Capabilities capabilities() const override { return {.images = true, .temporary = true}; }
    Task<protocol::ProviderStatus> check() override;
    Task<TurnEnd> run(TurnRequest request, TurnSink* sink, std::stop_token stop) override;

private:
    /// Settles the server, the model and the context size. The messages come later.
    Task<Result<ChatRequest>> prepare(TurnRequest request, TurnSink* sink, std::stop_token stop);

    std::unique_ptr<ModelCodec> m_codec;
};

} // namespace cere
