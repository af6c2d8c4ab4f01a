#pragma once

#include "broker/providers/models/modelcodec.h"

namespace cere {

/// Sends one request and reports its reply to `sink`. `remark` becomes a notice once the server has accepted
/// it.
Task<http::Outcome<TurnEnd>> streamReply(const ModelCodec* codec, ChatRequest request, QString remark,
                                         TurnSink* sink, std::stop_token stop);

} // namespace cere
