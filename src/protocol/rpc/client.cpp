#include "protocol/rpc/client.h"

#include "base/paths.h"
#include "protocol/rpc/frames.h"

namespace cere::rpc {
namespace {

constexpr qsizetype replyLimit = qsizetype{1024} * 1024 * 1024;

} // namespace

Client::Client(Service service, QObject* parent) : QObject(parent), m_service(service), m_lines(replyLimit) {
    connect(&m_socket, &QLocalSocket::readyRead, this, &Client::readMessages);
    connect(&m_socket, &QLocalSocket::disconnected, this, &Client::failPendingCalls);
}

Client::~Client() {
    m_socket.disconnect(this);
    m_socket.flush();
}

bool Client::connectIfRunning() {
    if (isConnected())
        return true;
    m_lines = LineSplitter{replyLimit};
    m_stalled = false;
    m_socket.connectToServer(m_service.socketPath());
    if (isConnected() && ownPeer(m_socket))
        return true;
    m_socket.abort();
    return false;
}

Task<Result<void>> Client::connectOrStart() {
    if (connectIfRunning())
        co_return {};
    if (const auto started = co_await m_service.start(); !started || connectIfRunning())
        co_return started;
    co_return fail(ErrorCode::Disconnected,
                   u"Could not connect to %1. See %2."_s.arg(m_service.socketPath(), m_service.logPath()));
}

qint64 Client::servicePid() const {
    return ownPeer(m_socket).value_or(0);
}

bool Client::isOutdated() const {
    // The link gains a suffix once its file has been replaced.
    const auto running = QFile::symLinkTarget(u"/proc/%1/exe"_s.arg(servicePid()));
    return !running.isEmpty() && running != paths::siblingProgram(QLatin1StringView{m_service.program});
}

Promise<Result<QJsonValue>> Client::callByName(const QString& method, const QJsonValue& params,
                                               std::optional<std::chrono::milliseconds> limit) {
    const Promise<Result<QJsonValue>> reply;
    const auto frame = requestFrame(++m_lastId, method, params);
    if (frame.size() > requestLimit) {
        reply.resolve(fail(oversizedRequest()));
    } else if (!isConnected()) {
        reply.resolve(fail(ErrorCode::Disconnected, u"Cere is not connected. Nothing was sent."_s));
    } else {
        if (limit) {
            reply.resolveAfter(*limit,
                               fail(ErrorCode::Timeout, u"Cere is not responding. The request may still "
                                                        "take effect, so it was not sent again."_s));
        }
        forgetWhenDone(m_lastId, reply);
        m_socket.write(frame);
    }
    return reply;
}

Task<> Client::forgetWhenDone(qint64 id, Promise<Result<QJsonValue>> reply) {
    const QPointer self{this};
    m_pending.insert(id, reply);
    co_await reply;
    // Replies and disconnections take their entries first, so one that is left has timed out.
    if (!self.isNull() && m_pending.remove(id) && !std::exchange(m_stalled, true))
        emit stalled();
}

void Client::readMessages() {
    m_lines.append(m_socket.readAll());
    if (std::exchange(m_stalled, false))
        emit recovered();
    const QPointer self{this};
    while (self) {
        const auto line = m_lines.next();
        if (!line)
            return;
        const auto message = json::parse(line->bytes).value_or(QJsonValue{}).toObject();
        if (const auto name = message["method"_L1]; name.isString())
            emit notified(name.toString(), message["params"_L1]);
        else
            m_pending.take(message["id"_L1].toInteger()).resolve(outcomeOf(message));
    }
}

void Client::failPendingCalls() {
    const auto pending = std::exchange(m_pending, {});
    emit disconnected();
    for (const auto& reply : pending) {
        reply.resolve(fail(ErrorCode::Disconnected,
                           u"Cere stopped before it answered. The request was not sent again."_s));
    }
}

} // namespace cere::rpc
