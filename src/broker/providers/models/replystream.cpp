#include "broker/providers/models/replystream.h"

#include "base/http/retry.h"
#include "base/linesplitter.h"

namespace cere {

Task<http::Outcome<Response>> streamReply(const ModelCodec* codec, std::function<ChatRequest()> compose,
                                          std::function<void()> onAccepted, TurnSink* sink,
                                          std::stop_token stop) {
    const auto decoder = codec->makeDecoder();
    LineSplitter lines{ReplyDecoder::sizeLimit};
    Answer answer{*sink};
    std::optional<TurnEnd> end;
    const auto decode = [&] {
        while (const auto line = end ? std::nullopt : lines.next()) {
            if (line->oversized)
                end = TurnEnd::failed(
                    u"The server sent a line of over %1 MiB."_s.arg(ReplyDecoder::sizeLimit >> 20));
            else
                end = decoder->read(line->bytes, answer);
        }
        return !end;
    };
    const http::Listener listener{
        .onData =
            [&](QByteArrayView chunk) {
                if (onAccepted)
                    std::exchange(onAccepted, {})();
                lines.append(chunk);
                return decode();
            },
        .onRetry =
            [&](int status, int retry, std::chrono::milliseconds delay) {
                qInfo("HTTP %d: retry %d in %lld ms", status, retry, qint64{delay.count()});
                sink->notice(
                    u"The server answered with HTTP %1. Trying again in %2 s (%3 of %4)."_s.arg(status)
                        .arg(std::chrono::round<std::chrono::seconds>(delay).count())
                        .arg(retry)
                        .arg(http::maxRetries));
            }};

    const auto request = compose();
    auto wire = codec->encode(request);
    wire.bodyForRetry = [&] { return codec->encode(compose()).body; };
    const auto outcome = co_await http::stream(std::move(wire), listener, stop);
    if (!outcome) {
        answer.finish(false, request.contextTokens);
        co_return std::unexpected{outcome.error()};
    }
    lines.finish();
    if (decode())
        end = decoder->finish(answer);
    const auto ending = end.value_or(TurnEnd::failed(brokenStream));
    co_return Response{.end = ending,
                       .message =
                           answer.finish(ending.state == protocol::State::Completed, request.contextTokens)};
}

} // namespace cere
