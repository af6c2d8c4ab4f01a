#include "base/http/http.h"

#include "base/http/retry.h"
#include "base/json.h"
#include "base/serveraddress.h"
#include "base/text.h"

#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRandomGenerator>

namespace cere::http {
namespace {

constexpr qsizetype errorBodyLimit = qsizetype{64} * 1024;
constexpr qsizetype jsonBodyLimit = qsizetype{32} * 1024 * 1024;

struct Attempt {
    Outcome<void> outcome;
    QByteArray retryAfter;
};

std::unexpected<Failure> failure(ErrorCode code, QString message) {
    return std::unexpected{Failure{.error = {.code = code, .message = std::move(message)}}};
}

int statusOf(const QNetworkReply& reply) {
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

bool isSuccess(int status) {
    return status >= 200 && status < 300;
}

QNetworkReply* send(QNetworkAccessManager& manager, const Request& request) {
    if (isLoopback(request.url))
        manager.setProxy(QNetworkProxy::NoProxy);
    QNetworkRequest wire{request.url};
    wire.setAttribute(QNetworkRequest::RedirectPolicyAttribute,
                      request.followsRedirects ? QNetworkRequest::NoLessSafeRedirectPolicy
                                               : QNetworkRequest::ManualRedirectPolicy);
    wire.setHeader(QNetworkRequest::UserAgentHeader, u"cere/" CERE_VERSION ""_s);
    for (const auto& [name, value] : request.headers)
        wire.setRawHeader(name, value);
    if (!request.body)
        return request.verb.isEmpty() ? manager.get(wire) : manager.sendCustomRequest(wire, request.verb);
    wire.setHeader(QNetworkRequest::ContentTypeHeader, u"application/json"_s);
    const auto body = json::serialise(*request.body);
    return request.verb.isEmpty() ? manager.post(wire, body)
                                  : manager.sendCustomRequest(wire, request.verb, body);
}

Failure refusal(const QString& server, int status, const QByteArray& body) {
    const auto parsed = json::parse(body);
    const auto said =
        text::elided((parsed ? errorText(parsed->toObject()) : QString::fromUtf8(body)).simplified(), 400);
    auto message = u"%1 answered with HTTP %2"_s.arg(server, QString::number(status));
    if (status >= 300 && status < 400)
        message += ", a redirect, which Cere does not follow. Give the final address."_L1;
    else
        message += said.isEmpty() || said.startsWith(u'<') ? u"."_s : u": "_s + said;
    return {.error = {.code = ErrorCode::Unavailable, .message = message}, .status = status, .said = said};
}

Failure transportFailure(const QString& server, const QNetworkReply& reply) {
    const bool unreachable = statusOf(reply) == 0 && reply.error() != QNetworkReply::RemoteHostClosedError;
    const auto pattern = unreachable ? u"Could not reach %1: %2."_s : u"The connection to %1 broke: %2."_s;
    return {.error = {.code = ErrorCode::Unavailable, .message = pattern.arg(server, reply.errorString())},
            .unreachable = unreachable};
}

Task<Attempt> attempt(Request request, Listener listener, std::stop_token stop) {
    enum class End { Finished, Enough, Silent, Stopped };
    // A manager of its own frees the request from the limit of six connections, and leaves no thread behind.
    const QScopedPointer<QNetworkAccessManager, QScopedPointerDeleteLater> manager{new QNetworkAccessManager};
    auto* reply = send(*manager, request);
    auto* silence = new QTimer{reply};
    const Promise<End> ended;
    QByteArray errorBody;

    const auto read = [&, ended] {
        silence->start(request.silenceLimit);
        const bool accepted = isSuccess(statusOf(*reply));
        if (!accepted)
            errorBody += reply->readAll();
        else if (listener.onAccepted)
            std::exchange(listener.onAccepted, {})(statusOf(*reply));
        if (accepted ? !listener.onData(reply->readAll()) : errorBody.size() > errorBodyLimit)
            ended.resolve(End::Enough);
    };
    silence->start(request.silenceLimit);
    silence->callOnTimeout([ended] { ended.resolve(End::Silent); });
    const auto reading = QObject::connect(reply, &QNetworkReply::readyRead, reply, read);
    QObject::connect(reply, &QNetworkReply::finished, reply, [ended] { ended.resolve(End::Finished); });
    const std::stop_callback onStop{stop, [ended] { ended.resolveAfter(0ms, End::Stopped); }};

    const auto end = co_await ended;
    QObject::disconnect(reading);
    silence->stop();

    const auto server = displayAddress(request.url.adjusted(QUrl::RemovePath));
    const int status = statusOf(*reply);
    if (end == End::Stopped)
        co_return Attempt{.outcome = failure(ErrorCode::Cancelled, u"The request was stopped."_s)};
    if (end == End::Silent) {
        const auto seconds = QString::number(request.silenceLimit / 1s);
        co_return Attempt{
            .outcome = failure(ErrorCode::Timeout, u"%1 sent nothing for %2 s."_s.arg(server, seconds))};
    }
    if (status != 0 && !isSuccess(status)) {
        co_return Attempt{.outcome = std::unexpected{refusal(server, status, errorBody)},
                          .retryAfter = reply->rawHeader("Retry-After")};
    }
    if (end == End::Finished && reply->error() != QNetworkReply::NoError)
        co_return Attempt{.outcome = std::unexpected{transportFailure(server, *reply)}};
    co_return Attempt{};
}

} // namespace

Task<Outcome<void>> stream(Request request, Listener listener, std::stop_token stop) {
    for (int retriesMade = 0; !stop.stop_requested(); ++retriesMade) {
        const auto [outcome, retryAfter] = co_await attempt(request, listener, stop);
        if (outcome || !request.retries)
            co_return outcome;
        const int status = outcome.error().status;
        const auto delay =
            retryDelay({.status = status, .retryAfter = retryAfter}, retriesMade,
                       QRandomGenerator::global()->generateDouble(), QDateTime::currentDateTimeUtc());
        if (!delay)
            co_return outcome;
        if (listener.onRetry)
            listener.onRetry(status, retriesMade + 1, *delay);
        co_await sleepFor(*delay, stop);
        if (request.bodyForRetry)
            request.body = request.bodyForRetry();
    }
    co_return failure(ErrorCode::Cancelled, u"The request was stopped."_s);
}

Task<Outcome<QJsonObject>> fetchJson(Request request, std::stop_token stop) {
    QByteArray body;
    const auto collect = [&body](QByteArrayView chunk) { return body.append(chunk).size() <= jsonBodyLimit; };
    if (const auto outcome = co_await stream(request, {.onData = collect}, stop); !outcome)
        co_return std::unexpected{outcome.error()};
    const auto parsed = json::parse(body);
    if (!parsed || !parsed->isObject()) {
        co_return failure(ErrorCode::Unavailable, u"%1 did not answer with JSON. Check the address."_s.arg(
                                                      displayAddress(request.url)));
    }
    co_return parsed->toObject();
}

QString errorText(const QJsonObject& body) {
    const auto error = body["error"_L1];
    const auto detail = body["detail"_L1];
    for (const auto& candidate :
         {error, error["message"_L1], body["message"_L1], detail, detail["message"_L1]}) {
        if (candidate.isString())
            return candidate.toString();
    }
    return {};
}

} // namespace cere::http
