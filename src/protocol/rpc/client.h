#pragma once

#include "base/linesplitter.h"
#include "protocol/rpc/declarations.h"
#include "protocol/rpc/service.h"

#include <QLocalSocket>

namespace cere::rpc {

/// Nearly every method answers well within this. A request that passes it is given up, and never sent again.
inline constexpr std::chrono::milliseconds patience = 15s;

/// A connection to a service. Replies and events are handled strictly in the order that they were sent.
class Client : public QObject {
    Q_OBJECT
public:
    explicit Client(Service service, QObject* parent = nullptr);
    ~Client() override;

    /// Connects if the service is running.
    bool connectIfRunning();
    /// Connects, and starts the service first if need be.
    Task<Result<void>> connectOrStart();
    bool isConnected() const { return m_socket.state() == QLocalSocket::ConnectedState; }
    qint64 servicePid() const;
    /// Whether the service is not the program that would be started now, as after an update.
    bool isOutdated() const;

    /// With no `limit`, it waits for as long as the connection lasts.
    Promise<Result<QJsonValue>> callByName(const QString& method, const QJsonValue& params,
                                           std::optional<std::chrono::milliseconds> limit = patience);

    /// For a method that waits for a person, or for a program to end.
    template <class Params, class Reply>
    Task<Result<Reply>> callPatiently(Method<Params, Reply> method,
                                      std::type_identity_t<Params> params = {}) {
        const auto reply = co_await callByName(QLatin1StringView{method.name}, json::write(params), {});
        co_return reply ? json::read<Reply>(*reply, u"result"_s) : fail(reply.error());
    }

    template <class Params, class Reply>
    Task<Result<Reply>> call(Method<Params, Reply> method, std::type_identity_t<Params> params = {}) {
        const auto reply = co_await callByName(QLatin1StringView{method.name}, json::write(params));
        co_return reply ? json::read<Reply>(*reply, u"result"_s) : fail(reply.error());
    }

    /// Calls `handler` with the reply, unless `context` is gone by then.
    template <class Params, class Reply, class Handler>
    Task<> call(Method<Params, Reply> method, std::type_identity_t<Params> params, QPointer<QObject> context,
                Handler handler) {
        const auto reply = co_await call(method, std::move(params));
        if (context)
            handler(reply);
    }

    template <class Payload, class Handler>
    void on(Event<Payload> event, const QObject* context, Handler handler) {
        connect(this, &Client::notified, context,
                [event, handler = std::move(handler)](const QString& name, const QJsonValue& params) {
                    if (name != QLatin1StringView{event.name})
                        return;
                    if (const auto payload = json::read<Payload>(params, name))
                        handler(*payload);
                });
    }

signals:
    void notified(const QString& name, const QJsonValue& params);
    void disconnected();
    /// A request went unanswered for too long.
    void stalled();
    /// The service said something after a stall.
    void recovered();

private:
    void readMessages();
    void failPendingCalls();
    Task<> forgetWhenDone(qint64 id, Promise<Result<QJsonValue>> reply);

    Service m_service;
    QLocalSocket m_socket;
    LineSplitter m_lines;
    QHash<qint64, Promise<Result<QJsonValue>>> m_pending;
    qint64 m_lastId = 0;
    bool m_stalled = false;
};

} // namespace cere::rpc
