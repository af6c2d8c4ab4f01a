#include "broker/providers/agents/rpcsession.h"

#include "base/text.h"

namespace cere {

Task<AgentSession::Reply> RpcSession::call(QString method, QJsonObject params, bool endless) {
    const auto id = ++m_lastCallId;
    return exchange(
        QString::number(id),
        {{"jsonrpc", "2.0"}, {"id", id}, {"method", std::move(method)}, {"params", std::move(params)}},
        endless);
}

void RpcSession::notify(const QString& method, const QJsonObject& params) {
    QJsonObject frame{{"jsonrpc", "2.0"}, {"method", method}};
    if (!params.isEmpty())
        frame.insert("params"_L1, params);
    send(frame);
}

void RpcSession::respond(const QJsonValue& id, const QJsonObject& result) {
    send({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}});
}

void RpcSession::refuse(const QJsonValue& id, const QString& method) {
    constexpr int methodNotFound = -32601;
    noteRefusal(method);
    send({{"jsonrpc", "2.0"},
          {"id", id},
          {"error",
           QJsonObject{{"code", methodNotFound}, {"message", "Cere does not support this request."}}}});
}

Error RpcSession::errorFrom(const QJsonValue& error) const {
    const auto data = error["data"_L1];
    const auto said = error["message"_L1].toString() + u' ' + data.toString(data["details"_L1].toString());
    return {.code = ErrorCode::Unavailable,
            .message = u"%1 refused: %2"_s.arg(spec().name, text::elided(said.trimmed(), 1000))};
}

void RpcSession::handle(const QJsonObject& frame) {
    // An agent numbers its requests from 0 too, so only the presence of a method tells them from replies.
    const auto id = frame["id"_L1];
    const auto method = frame["method"_L1].toString();
    if (!method.isEmpty() && id.isUndefined())
        handleNotification(method, frame["params"_L1].toObject());
    else if (!method.isEmpty())
        handleRequest(id, method, frame["params"_L1].toObject());
    else if (const auto error = frame["error"_L1]; error.isObject())
        settle(keyOf(id), fail(errorFrom(error)));
    else
        settle(keyOf(id), frame["result"_L1].toObject());
}

} // namespace cere
