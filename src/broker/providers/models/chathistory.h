#pragma once

#include "broker/providers/models/modelcodec.h"

namespace cere {

/// The model that a request goes to.
struct ChatTarget {
    QUrl server;
    QString model;
    ModelFacts facts;
};

/// What `TurnSink::keepRound()` stores of a response.
QJsonObject roundOf(const ChatMessage& response, const ChatTarget& target);

/// The turns before the running one, newest first, as `target` may see them. It reads no further back than
/// the first turn that lies beyond `budget`.
Task<Result<QList<ChatTurn>>> earlierTurns(TurnSink* sink, ChatTarget target, qint64 budget);

} // namespace cere
