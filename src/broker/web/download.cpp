#include "broker/web/download.h"

#include "broker/web/addresses.h"

#include <QHostInfo>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRegularExpression>

namespace cere::web {
namespace {

constexpr qsizetype addressesTried = 4;
/// For each address but the last, so that a dead route leaves time for the next.
constexpr auto connectTime = 4s;

std::chrono::milliseconds timeLeft(const Download& request) {
    return std::chrono::milliseconds{request.deadline.remainingTime()};
}

Error tooSlow(const Download& request) {
    return {.code = ErrorCode::Timeout, .message = u"%1 took too long."_s.arg(request.url.host())};
}

Error stoppedError() {
    return {.code = ErrorCode::Cancelled, .message = u"It was stopped."_s};
}

Task<Result<QList<QHostAddress>>> checkedAddresses(Download request, std::stop_token stop) {
    const auto host = request.url.host();
    const Promise<Result<QList<QHostAddress>>> found;
    const std::stop_callback onStop{stop, [found] { found.resolveAfter(0ms, fail(stoppedError())); }};
    // Asked about a number, QHostInfo would look up its name.
    if (const QHostAddress literal{host}; !literal.isNull()) {
        found.resolve(QList{literal});
    } else if (!stop.stop_requested()) {
        found.resolveAfter(timeLeft(request), fail(tooSlow(request)));
        QHostInfo::lookupHost(request.url.host(QUrl::FullyEncoded), QCoreApplication::instance(),
                              [found](const QHostInfo& info) { found.resolve(info.addresses()); });
    }
    const auto addresses = co_await found;
    if (!addresses)
        co_return addresses;
    if (addresses->isEmpty())
        co_return fail(ErrorCode::NotFound, u"The host %1 was not found."_s.arg(host));
    for (const auto& address : *addresses) {
        if (const auto objection = objectionTo(address); !objection.isEmpty() && !request.mayBeLocal) {
            co_return fail(
                ErrorCode::Forbidden,
                u"%1 is not on the public web: it has %2. Nothing was sent."_s.arg(host, objection));
        }
    }
    co_return addresses;
}

/// Two of each family at most, taking turns, since a machine often has no route for one of them.
QList<QHostAddress> inTryingOrder(QList<QHostAddress> addresses) {
    for (qsizetype index = 1; index < std::min(addresses.size(), addressesTried); ++index) {
        const auto last = addresses[index - 1].protocol();
        const auto other = std::find_if(addresses.begin() + index, addresses.end(),
                                        [&](const QHostAddress& each) { return each.protocol() != last; });
        if (other != addresses.end())
            std::iter_swap(addresses.begin() + index, other);
    }
    return addresses.mid(0, addressesTried);
}

QNetworkReply* sendTo(QNetworkAccessManager& manager, const QHostAddress& address, const Download& request) {
    auto pinned = request.url.adjusted(QUrl::RemoveFragment);
    pinned.setHost(address.toString());
    QNetworkRequest wire{pinned};
    // The name still decides the certificate and the site. HTTP/2 would take it from the pinned address.
    wire.setPeerVerifyName(request.url.host(QUrl::FullyEncoded));
    wire.setRawHeader("Host",
                      request.url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toLatin1());
    wire.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    wire.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    wire.setDecompressedSafetyCheckThreshold(2 * bodyLimit);
    wire.setRawHeader("User-Agent", "Mozilla/5.0 (compatible; Cere/" CERE_VERSION ")");
    wire.setRawHeader("Accept", "text/html, text/*;q=0.9, application/json;q=0.8");
    if (!objectionTo(address).isEmpty())
        manager.setProxy(QNetworkProxy::NoProxy);
    if (request.form.isEmpty())
        return manager.get(wire);
    wire.setRawHeader("Content-Type", "application/x-www-form-urlencoded");
    return manager.post(wire, request.form);
}

Response headOf(const QNetworkReply& reply, const QUrl& url) {
    static const QRegularExpression charset{uR"(;\s*charset\s*=\s*["']?([\w.:-]+))"_s};
    const auto type = QString::fromLatin1(reply.rawHeader("Content-Type")).toLower();
    Response response{.status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(),
                      .type = type.section(u';', 0, 0).trimmed(),
                      .charset = charset.match(type).captured(1)};
    if (response.status / 100 == 3 && reply.hasRawHeader("Location"))
        response.redirect = url.resolved(QUrl{QString::fromUtf8(reply.rawHeader("Location"))});
    return response;
}

/// Fails with `Disconnected` if nothing was sent, so that another address may be tried.
Task<Result<Response>> exchange(Download request, QHostAddress address, bool isLast, std::stop_token stop) {
    enum class End { Finished, Enough, Unreachable, Slow, Stopped };
    const QScopedPointer<QNetworkAccessManager, QScopedPointerDeleteLater> manager{new QNetworkAccessManager};
    // It gets no read buffer size: with one, Qt can stall on a body that expands too far.
    auto* reply = sendTo(*manager, address, request);
    const QScopedPointer<QObject, QScopedPointerDeleteLater> listener{new QObject};
    const auto stopListening = qScopeGuard([&] { reply->disconnect(listener.get()); });
    const Promise<End> ended;
    Response response;
    bool sent = false;

    const auto read = [&, ended] {
        if (response.status == 0)
            response = headOf(*reply, request.url);
        const bool wanted = response.status / 100 == 2 && response.isText();
        if (wanted)
            response.body += reply->read(bodyLimit + 1 - response.body.size());
        if (!wanted || response.body.size() > bodyLimit)
            ended.resolve(End::Enough);
    };
    QObject::connect(reply, &QNetworkReply::requestSent, listener.get(), [&] { sent = true; });
    QObject::connect(reply, &QNetworkReply::readyRead, listener.get(), read);
    QObject::connect(reply, &QNetworkReply::finished, listener.get(),
                     [ended] { ended.resolve(End::Finished); });
    QTimer::singleShot(connectTime, listener.get(), [&, ended, isLast] {
        if (!ended.isResolved() && !sent && !isLast)
            ended.resolve(End::Unreachable);
    });
    ended.resolveAfter(timeLeft(request), End::Slow);
    const std::stop_callback onStop{stop, [ended] { ended.resolveAfter(0ms, End::Stopped); }};

    const auto end = co_await ended;
    if (end == End::Stopped || end == End::Slow)
        co_return fail(end == End::Slow ? tooSlow(request) : stoppedError());
    if (end == End::Finished && reply->isOpen())
        read();
    const bool broke =
        response.status / 100 == 2 && end == End::Finished && reply->error() != QNetworkReply::NoError;
    if (broke && reply->error() == QNetworkReply::UnknownContentError) {
        co_return fail(
            ErrorCode::Unavailable,
            u"%1 could not be read: its body is damaged, or expands too far."_s.arg(request.url.host()));
    }
    if (response.status == 0 || broke) {
        co_return fail(sent ? ErrorCode::Unavailable : ErrorCode::Disconnected,
                       u"%1 could not be read: %2."_s.arg(request.url.host(), reply->errorString()));
    }
    response.cut = response.body.size() > bodyLimit;
    response.body.truncate(bodyLimit);
    co_return response;
}

} // namespace

bool Response::isHtml() const {
    return type.isEmpty() || type == "text/html"_L1 || type == "application/xhtml+xml"_L1;
}

bool Response::isText() const {
    return isHtml() || type.startsWith("text/"_L1) || type == "application/json"_L1;
}

Task<Result<Response>> download(Download request, std::stop_token stop) {
    const auto addresses = co_await checkedAddresses(request, stop);
    if (!addresses)
        co_return fail(addresses.error());
    for (auto untried = inTryingOrder(*addresses); !stop.stop_requested();) {
        const auto address = untried.takeFirst();
        const auto response = co_await exchange(request, address, untried.isEmpty(), stop);
        if (response || response.error().code != ErrorCode::Disconnected)
            co_return response;
        if (untried.isEmpty())
            co_return fail(ErrorCode::Unavailable, response.error().message);
    }
    co_return fail(stoppedError());
}

} // namespace cere::web
