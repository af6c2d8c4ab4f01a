#include "broker/voice/setup/download.h"

#include "base/http/http.h"
#include "base/serveraddress.h"

#include <QFileInfo>

namespace cere::voice {
namespace {

constexpr int partialContent = 206;
constexpr qsizetype listingLimit = qsizetype{8} * 1024 * 1024;

bool matchesChecksum(const RemoteFile& file, const QString& path, const std::stop_token& stop) {
    QFile copy{path};
    QCryptographicHash hash{file.algorithm};
    hash.addData(file.hashedPrefix);
    if (!copy.open(QIODevice::ReadOnly) || copy.size() != file.size)
        return false;
    for (QByteArray block; !stop.stop_requested() && !(block = copy.read(1 << 20)).isEmpty();)
        hash.addData(block);
    return hash.result().toHex() == file.digest;
}

Task<Result<void>> fetchRest(RemoteFile file, QString path, std::function<void(qint64)> onProgress,
                             std::stop_token stop) {
    QDir{}.mkpath(QFileInfo{path}.path());
    QFile copy{path};
    const auto unwritable = [&copy] {
        return fail(ErrorCode::Storage,
                    u"Could not write %1: %2."_s.arg(copy.fileName(), copy.errorString()));
    };
    if (!copy.open(QIODevice::Append | QIODevice::Unbuffered))
        co_return unwritable();
    auto received = copy.size();
    if (received >= file.size)
        co_return {};

    QThreadPool disk; // One thread, so that pieces are written in order.
    disk.setMaxThreadCount(1);
    std::atomic_bool refused = false;
    http::Request request{.url = file.url,
                          .headers = {{"Accept-Encoding", "identity"}},
                          .silenceLimit = 60s,
                          .followsRedirects = true};
    if (received > 0)
        request.headers.append({"Range", "bytes=" + QByteArray::number(received) + '-'});
    const auto onAccepted = [&](int status) {
        if (status != partialContent && std::exchange(received, 0) > 0)
            disk.start([&] { refused = !copy.resize(0); });
    };
    const auto onData = [&](QByteArrayView chunk) {
        disk.start(
            [&, piece = chunk.toByteArray()] { refused = refused || copy.write(piece) != piece.size(); });
        onProgress(received += chunk.size());
        return !refused && received <= file.size;
    };
    const auto outcome = co_await http::stream(request, {.onData = onData, .onAccepted = onAccepted}, stop);
    if (co_await offThread([&refused] { return refused.load(); }, disk))
        co_return unwritable();
    if (received < file.size) {
        const auto error = outcome ? Error{ErrorCode::Unavailable, u"The server sent only a part."_s}
                                   : outcome.error().error;
        co_return fail(error.code,
                       u"%1 could not be downloaded. %2 Trying again goes on from where it ended."_s.arg(
                           file.url.fileName(), error.message));
    }
    co_return {};
}

} // namespace

Task<Result<void>> download(RemoteFile file, QString path, std::function<void(qint64)> onProgress,
                            std::stop_token stop) {
    if (const auto fetched = co_await fetchRest(file, path, onProgress, stop); !fetched)
        co_return fetched;
    if (co_await offThread([=] { return matchesChecksum(file, path, stop); }))
        co_return {};
    if (stop.stop_requested())
        co_return fail(ErrorCode::Cancelled, u"The download was stopped."_s);
    QFile::remove(path);
    co_return fail(ErrorCode::Unavailable,
                   u"%1 does not match its published checksum, so it was deleted. Try again."_s.arg(
                       file.url.fileName()));
}

QUrl hubAddress(const QString& path) {
    const auto mirror = parseServerAddress(qEnvironmentVariable("HF_ENDPOINT"), -1);
    return withPath(mirror.value_or(QUrl{u"https://huggingface.co"_s}), u'/' + path);
}

Task<Result<QString>> fetchFromHub(QUrl url) {
    QByteArray body;
    const auto collect = [&body](QByteArrayView chunk) { return body.append(chunk).size() <= listingLimit; };
    const auto outcome = co_await http::stream(
        {.url = url, .silenceLimit = 6s, .retries = false, .followsRedirects = true}, {.onData = collect});
    co_return outcome ? Result<QString>{QString::fromUtf8(body)} : fail(outcome.error().error);
}

} // namespace cere::voice
