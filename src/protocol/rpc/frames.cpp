#include "protocol/rpc/frames.h"

namespace cere::rpc {
namespace {

QByteArray frame(QJsonObject message) {
    message.insert("jsonrpc"_L1, "2.0"_L1);
    return json::serialise(message) + '\n';
}

int numberOf(ErrorCode code) {
    switch (code) {
    case ErrorCode::ParseError:
        return -32700;
    case ErrorCode::InvalidRequest:
        return -32600;
    case ErrorCode::UnknownMethod:
        return -32601;
    case ErrorCode::InvalidParams:
        return -32602;
    default:
        return -32000;
    }
}

} // namespace

QByteArray requestFrame(qint64 id, const QString& method, const QJsonValue& params) {
    return frame({{"id", id}, {"method", method}, {"params", params}});
}

QByteArray replyFrame(const QJsonValue& id, const Result<QJsonValue>& outcome) {
    if (outcome)
        return frame({{"id", id}, {"result", *outcome}});
    const auto& [code, message] = outcome.error();
    const QJsonObject data{{"kind", json::nameOf(code)}};
    return frame(
        {{"id", id}, {"error", QJsonObject{{"code", numberOf(code)}, {"message", message}, {"data", data}}}});
}

QByteArray eventFrame(const char* name, const QJsonValue& payload) {
    return frame({{"method", name}, {"params", payload}});
}

Result<QJsonValue> outcomeOf(const QJsonObject& reply) {
    const auto error = reply["error"_L1];
    if (!error.isObject())
        return reply["result"_L1];
    const auto code = json::enumNamed<ErrorCode>(error["data"_L1]["kind"_L1].toString());
    return fail(code.value_or(ErrorCode::Unavailable), error["message"_L1].toString());
}

Error stoppingRefusal() {
    return {.code = ErrorCode::Unavailable, .message = u"Cere is stopping. Try again in a moment."_s};
}

Error oversizedRequest() {
    return {.code = ErrorCode::InvalidRequest,
            .message =
                u"The request is over the limit of %1 MiB. Send less at a time."_s.arg(requestLimit >> 20)};
}

} // namespace cere::rpc
