#pragma once

#include "base/async.h"

#include <QJsonObject>
#include <QUrl>

#include <functional>

/// Requests to model servers. Redirects are not followed unless asked for, and a reply that has begun is
/// never asked for again.
namespace cere::http {

struct Request {
    QUrl url;
    std::optional<QJsonObject> body; ///< Makes it a POST.
    QByteArray verb;                 ///< In place of GET or POST.
    QList<std::pair<QByteArray, QByteArray>> headers;
    std::chrono::milliseconds silenceLimit = 3min;
    bool retries = true;
    bool followsRedirects = false; ///< Only for a request that holds no key.
    /// Gives the body for a retry, if what may be sent can change during the wait.
    std::function<std::optional<QJsonObject>()> bodyForRetry;
};

struct Failure {
    Error error;
    int status = 0;           ///< The HTTP status of a refusal; 0 if there was none.
    QString said;             ///< The server's own explanation of a refusal.
    bool unreachable = false; ///< No connection was made, so nothing was sent.
};

struct Listener {
    /// Takes the body of a successful reply as it arrives. Returning false ends the transfer.
    std::function<bool(QByteArrayView chunk)> onData;
    std::function<void(int status, int retry, std::chrono::milliseconds delay)> onRetry;
    /// Takes the status of a successful reply, once, before any of its body.
    std::function<void(int status)> onAccepted;
};

template <class T>
using Outcome = std::expected<T, Failure>;

Task<Outcome<void>> stream(Request request, Listener listener, std::stop_token stop = {});
Task<Outcome<QJsonObject>> fetchJson(Request request, std::stop_token stop = {});

/// The message in an error body, in any of the shapes that model servers use.
QString errorText(const QJsonObject& body);

} // namespace cere::http
