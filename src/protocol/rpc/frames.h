#pragma once

#include "protocol/rpc/declarations.h"

/// JSON-RPC 2.0 messages, one to a line.
namespace cere::rpc {

inline constexpr qsizetype requestLimit = qsizetype{8} * 1024 * 1024;

QByteArray requestFrame(qint64 id, const QString& method, const QJsonValue& params);
QByteArray replyFrame(const QJsonValue& id, const Result<QJsonValue>& outcome);
QByteArray eventFrame(const char* name, const QJsonValue& payload);

/// The result or the error of a reply.
Result<QJsonValue> outcomeOf(const QJsonObject& reply);

Error oversizedRequest();
Error stoppingRefusal();

} // namespace cere::rpc
