#include "broker/providers/models/replystream.h"

#include "base/http/retry.h"
#include "base/linesplitter.h"

namespace cere {
namespace {

constexpr qsizetype streamLineLimit = qsizetype{64} * 1024 * 1024;

} // namespace

Task<http::Outcome<TurnEnd>> streamReply(const ModelCodec* codec, ChatRequest request, QString remark,
                                         TurnSink* sink, std::stop_token stop) {
    const auto decoder = codec->makeDecoder();
    LineSplitter lines{streamLineLimit};
    std::optional<TurnEnd> end;
    const auto decode = [&] {
        while (const auto line = end ? std::nullopt : lines.next()) {
            if (line->oversized)
                end = TurnEnd::failed(u"The server sent a line of over %1 MiB."_s.arg(streamLineLimit >> 20));
            else if (!line->bytes.isEmpty())
                end = decoder->read(line->bytes, *sink);
        }
        return !end;
    };
    const http::Listener listener{
        .onData =
            [&](QByteArrayView chunk) {
                if (!remark.isEmpty())
                    sink->notice(std::exchange(remark, {}));
                lines.append(chunk);
                return decode();
            },
        .onRetry =
            [&](int status, int retry, std::chrono::milliseconds delay) {
                sink->notice(
                    u"The server answered with HTTP %1. Trying again in %2 s (%3 of %4)."_s.arg(status)
                        .arg(std::chrono::round<std::chrono::seconds>(delay).count())
                        .arg(retry)
                        .arg(http::maxRetries));
            }};

    const auto outcome = co_await http::stream(codec->encode(request), listener, stop);
    if (!outcome)
        co_return std::unexpected{outcome.error()};
    lines.finish();
    decode();
    co_return end.value_or(
        TurnEnd::failed(u"The server closed the connection before the reply was finished."_s));
}

} // namespace cere
