#pragma once

#include "broker/providers/models/modelcodec.h"

namespace cere {

inline constexpr auto brokenStream = "The server closed the connection before the reply was finished."_L1;

struct Response {
    TurnEnd end;
    ChatMessage message;
};

/// Sends one request and reports its reply to `sink`. `compose` is called anew for each retry. `onAccepted`
/// is called before the reply's first word.
Task<http::Outcome<Response>> streamReply(const ModelCodec* codec, std::function<ChatRequest()> compose,
                                          std::function<void()> onAccepted, TurnSink* sink,
                                          std::stop_token stop);

} // namespace cere
