#pragma once

#include "protocol/conversations.h"
#include "protocol/providers.h"

/// An ACP session's models and efforts, which it gives as configuration options or, if it is older, as a
/// list.
namespace cere::acp {

protocol::ProviderStatus catalogIn(const QJsonObject& session);

struct Call {
    QString method;
    QJsonObject params;
};

/// What makes `session` use the conversation's model and effort. Fails if it has no such choice.
Result<QList<Call>> callsToChoose(const protocol::Conversation& conversation, const QJsonObject& session,
                                  const QString& agent);

} // namespace cere::acp
