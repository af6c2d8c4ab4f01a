#pragma once

#include "broker/providers/toolhost.h"

namespace cere {

struct CallResult {
    QString text;
    bool failed = false;

    bool operator==(const CallResult&) const = default;
};
BOOST_DESCRIBE_STRUCT(CallResult, (), (text, failed))

/// A tool call as the model wrote it.
struct ModelCall {
    QString id; ///< Empty where the server gives none.
    QString name;
    QString arguments;                ///< JSON text, which may be malformed.
    std::optional<CallResult> result; ///< None while its outcome is unknown.

    /// Nothing if the arguments are no JSON object. None at all are an empty one.
    std::optional<QJsonObject> parsedArguments() const;
    /// For a request: servers refuse a history with malformed arguments.
    QJsonObject soundArguments() const { return parsedArguments().value_or(QJsonObject{}); }
    CallResult resultOrUnknown() const;
    bool operator==(const ModelCall&) const = default;
};
BOOST_DESCRIBE_STRUCT(ModelCall, (), (id, name, arguments, result))

/// The user's message, or one response together with the results of its calls. So no trimming can part a call
/// from its result.
struct ChatMessage {
    protocol::Role role = protocol::Role::User;
    QString text;
    QList<Image> images; ///< The user's attachments, or what the calls gave.
    QList<ModelCall> calls;
    /// The response in its vendor's own form, with reasoning and signatures. Only its own model gets it back.
    QJsonArray native;

    bool isUsers() const { return role == protocol::Role::User; }
    bool operator==(const ChatMessage&) const = default;
};

/// The user's message and the responses to it.
using ChatTurn = QList<ChatMessage>;

} // namespace cere
