#include "protocol/rpc/peer.h"

#include "protocol/rpc/frames.h"

namespace cere::rpc {

bool Peer::wants(const QString& topic) const {
    return m_topic && (m_topic->isEmpty() || topic.isEmpty() || m_topic == topic);
}

void Peer::sendReply(const QJsonValue& id, const Result<QJsonValue>& outcome) {
    if (!id.isUndefined())
        send(replyFrame(id, outcome));
}

void Peer::receive(const QByteArray& message) {
    const auto parsed = json::parse(message);
    if (!parsed) {
        sendReply(QJsonValue::Null, parsed);
        return;
    }
    const auto id = (*parsed)["id"_L1];
    const auto method = (*parsed)["method"_L1];
    const auto params = (*parsed)["params"_L1];
    if (!method.isString()) {
        sendReply(id.isUndefined() ? QJsonValue{} : id,
                  fail(ErrorCode::InvalidRequest, u"A request is one JSON object with a method name."_s));
        return;
    }
    emit requested(id, method.toString(), params.isUndefined() || params.isNull() ? QJsonObject{} : params);
}

} // namespace cere::rpc
