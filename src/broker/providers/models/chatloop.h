#pragma once

#include "broker/providers/models/chathistory.h"

namespace cere {

class Settings;

/// A plain model as a provider. It settles the server and the model, and leaves the rest to a `ModelTurn`.
class ChatLoop : public Provider {
public:
    ChatLoop(std::unique_ptr<ModelCodec> codec, const Settings& settings)
        : m_codec(std::move(codec)), m_settings(settings) {}

    Identity identity() const override { return m_codec->identity(); }
    protocol::Capabilities capabilities() const override {
        return {.images = m_codec->mayTakeImages(), .temporary = true};
    }
    Task<protocol::ProviderStatus> check() override;
    Task<TurnEnd> run(TurnRequest request, TurnSink* sink, std::stop_token stop) override;

private:
    Task<Result<ChatTarget>> chooseTarget(TurnRequest request, TurnSink* sink, std::stop_token stop);

    std::unique_ptr<ModelCodec> m_codec;
    const Settings& m_settings;
};

} // namespace cere
