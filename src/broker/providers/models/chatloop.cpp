#include "broker/providers/models/chatloop.h"

#include "base/text.h"
#include "broker/providers/models/contextcodec.h"
#include "broker/providers/models/replystream.h"

namespace cere {
namespace {

Task<Result<ContextWindow>> fillWindow(TurnSink* sink, qint64 budget) {
    ContextWindow window{budget};
    for (std::optional<qint64> before;;) {
        const auto page = co_await sink->history(before);
        if (!page)
            co_return fail(page.error());
        for (const auto& message : page->page.messages | std::views::reverse)
            window.offer(message);
        if (window.isCut() || !page->page.more)
            co_return window;
        before = page->page.messages.first().id;
    }
}

QString cutRemark(const ChatRequest& request) {
    return u"The model's context of %1 tokens is full, so everything before “%2” was left out."_s.arg(
        QString::number(request.contextTokens),
        text::elided(request.messages.first().text.left(200).simplified(), 48));
}

TurnEnd tooLong(const ChatRequest& request) {
    return TurnEnd::failed(
        u"The message is too long for the context of %1 tokens that %2 has here. Shorten it, or raise "
        "the context size in Settings > Connections."_s.arg(QString::number(request.contextTokens),
                                                            request.model));
}

} // namespace

Task<protocol::ProviderStatus> ChatLoop::check() {
    const auto server = m_codec->server();
    if (!server)
        co_return {.readiness = server.error().code == ErrorCode::NotFound ? protocol::Readiness::NotSetUp
                                                                           : protocol::Readiness::Broken,
                   .problem = server.error().message};
    co_return co_await m_codec->catalog(*server, {});
}

Task<Result<ChatRequest>> ChatLoop::prepare(TurnRequest request, TurnSink* sink, std::stop_token stop) {
    const auto remembered = request.memo["server"_L1].toString();
    const auto server = remembered.isEmpty() ? m_codec->server() : QUrl{remembered};
    if (!server)
        co_return fail(server.error());

    auto model = request.conversation.model;
    if (model.isEmpty()) {
        const auto status = co_await m_codec->catalog(*server, stop);
        if (status.readiness != protocol::Readiness::Ready)
            co_return fail(ErrorCode::Unavailable, status.problem);
        if (status.defaultModel.isEmpty())
            co_return fail(ErrorCode::InvalidParams,
                           u"Choose a model with --model, or a default one in the setting %1.model."_s.arg(
                               identity().id));
        model = status.defaultModel;
    }
    const auto contextTokens = co_await m_codec->contextTokens(*server, model, stop);
    if (!contextTokens)
        co_return fail(ErrorCode::Unavailable, m_codec->explain(contextTokens.error(), model));

    // Only now, so that a wrong address or model can be corrected and the message tried again. From here on
    // the conversation keeps its server: a new setting must not send old text somewhere else.
    sink->remember(u"server"_s, server->toString());
    sink->useModel(model);
    co_return ChatRequest{.server = *server, .model = model, .contextTokens = *contextTokens};
}

Task<TurnEnd> ChatLoop::run(TurnRequest request, TurnSink* sink, std::stop_token stop) {
    auto chat = co_await prepare(request, sink, stop);
    if (!chat)
        co_return TurnEnd::failed(chat.error().message);
    if (estimateTokens(request.text) > chat->contextTokens)
        co_return tooLong(*chat);

    // A quarter is left for the reply. If the estimate proves too low, the server refuses before it starts.
    for (qint64 budget = chat->contextTokens * 3 / 4;; budget /= 2) {
        // What the user wrote comes first: context gets only the room that the message leaves.
        const ContextCodec codec{*m_codec, co_await sink->context({}), budget - estimateTokens(request.text)};
        const auto window = co_await fillWindow(sink, budget - codec.addedTokens());
        if (!window)
            co_return TurnEnd::failed(window.error().message);
        chat->messages = window->messages();
        const auto end =
            co_await streamReply(&codec, *chat, window->isCut() ? cutRemark(*chat) : QString{}, sink, stop);
        if (end)
            co_return TurnEnd{.state = end->state, .detail = codec.withoutEcho(end->detail)};
        if (end.error().status == 404 && request.memo["server"_L1].toString().isEmpty())
            sink->remember(u"server"_s, QString{}); // A wrong path can then be corrected, like a wrong port.
        if (!m_codec->isOverflow(end.error()))
            co_return TurnEnd::failed(codec.explain(end.error(), chat->model));
        if (codec.addedTokens() == 0 && chat->messages.size() == 1 &&
            chat->messages.first().text == request.text)
            co_return tooLong(*chat);
        // Halve what was sent, or the same request would go out again.
        budget = std::min(budget, std::transform_reduce(
                                      chat->messages.cbegin(), chat->messages.cend(), qint64{0}, std::plus{},
                                      [](const auto& sent) { return estimateTokens(sent.text); }));
    }
}

} // namespace cere
