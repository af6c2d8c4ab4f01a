#include "broker/providers/models/replystream.h"

#include "base/http/retry.h"
#include "base/linesplitter.h"

namespace cere {

Task<http::Outcome<TurnEnd>> streamReply(const ModelCodec* codec, ChatRequest request, QString remark,
                                         TurnSink* sink, std::stop_token stop) {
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
    if (!outcome) {
        answer.finish(TurnEnd::failed({}));
        co_return std::unexpected{outcome.error()};
    }
    lines.finish();
    if (decode())
        end = decoder->finish(answer);
    co_return answer.finish(
        end.value_or(TurnEnd::failed(u"The server closed the connection before the reply was finished."_s)));
}

} // namespace cere
