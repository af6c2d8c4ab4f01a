#include "broker/providers/models/modelturn.h"

#include "base/text.h"

#include <QRegularExpression>

namespace cere {
namespace {

using protocol::State;

constexpr qsizetype resultLimit = qsizetype{64} * 1024;

/// As after a change of key, which can make every stored signature invalid.
bool refusesReasoning(const http::Failure& failure) {
    static const QRegularExpression reasoning{u"signature|encrypted|reasoning|thinking"_s,
                                              QRegularExpression::CaseInsensitiveOption};
    return failure.status == 400 && failure.said.contains(reasoning);
}

} // namespace

ModelTurn::ModelTurn(const ModelCodec& codec, ChatTarget target, QString instructions, TurnSink& sink,
                     std::stop_token stop)
    : m_codec(codec),
      m_target(std::move(target)),
      m_instructions(std::move(instructions)),
      m_sink(sink),
      m_stop(std::move(stop)) {
    if (m_target.facts.tools)
        m_tools = m_sink.tools(destination());
    // A quarter is left for the reply. If the estimate proves too low, the server refuses before it starts.
    m_budget =
        (m_target.facts.contextTokens * 3 / 4) - estimateTokens(m_instructions) - estimateTokens(m_tools);
}

Task<TurnEnd> ModelTurn::run(ChatMessage message) {
    if (estimateTokens(message.text) > m_target.facts.contextTokens)
        co_return tooLong();
    const auto earlier = co_await earlierTurns(&m_sink, m_target, m_budget);
    if (!earlier)
        co_return TurnEnd::failed(earlier.error().message);
    m_turns = *earlier;
    m_turns.prepend({message});

    while (responses() < responseLimit) {
        const auto [end, response] = co_await respond();
        if (end.state != State::Completed || m_stop.stop_requested())
            co_return end;
        if (response.text.isEmpty() && response.calls.isEmpty() && responses() == 0)
            co_return TurnEnd::failed(
                u"The model finished without an answer. Try again. Some servers do this when "
                "a conversation is longer than their context."_s);
        running().append(response);
        if (response.calls.isEmpty()) {
            if (!response.native.isEmpty())
                co_await keepLatest(); // If this fails, the transcript still has the reply.
            co_return end;
        }
        if (const auto ran = co_await runCalls(); !ran)
            co_return TurnEnd::failed(ran.error().message + " No further tool was run."_L1);
    }
    co_return TurnEnd{
        .state = State::Incomplete,
        .detail =
            u"The model was still calling tools after %1 responses. Ask it to go on."_s.arg(responseLimit)};
}

Task<Response> ModelTurn::respond() {
    while (!m_stop.stop_requested()) {
        // What the user wrote comes first: context gets only the room that the message leaves.
        const AddedContext context{co_await m_sink.context(destination()),
                                   m_budget - estimateTokens(running().first().text)};
        QList<ChatMessage> sent;
        const auto composed = [&] {
            auto request = compose(context);
            sent = request.messages;
            return request;
        };
        auto response =
            co_await streamReply(&m_codec, composed, [this] { tellWhatWasLeftOut(); }, &m_sink, m_stop);
        if (response) {
            m_answered = sent;
            if (response->end.state == State::Failed &&
                response->end.detail != brokenStream) // The rest is Cere's own.
                response->end.detail = context.withoutEcho(response->end.detail);
            co_return *response;
        }
        m_missedServer = response.error().status == 404 && responses() == 0;
        if (m_codec.isOverflow(response.error())) {
            // Halve what was sent, or the same request would go out again.
            const auto tokens = m_window.tokens + context.tokens();
            m_budget = std::min(m_budget, tokens) / 2;
            if (ContextWindow::fit(m_turns, m_budget).tokens >= tokens)
                co_return {.end = tooLong()};
        } else if (!refusesReasoning(response.error()) || !dropNativeResponses()) {
            co_return {.end = failure(response.error(), context)};
        }
    }
    co_return {.end = {.state = State::Stopped}};
}

ChatRequest ModelTurn::compose(const AddedContext& context) {
    const auto messages = [&] {
        m_window = ContextWindow::fit(m_turns, m_budget - context.tokens());
        auto window = m_window;
        auto& asked = window.turns.last().first().text;
        asked = context.before(asked);
        return window.messages(!m_tools.isEmpty());
    };
    ChatRequest request{.server = m_target.server,
                        .model = m_target.model,
                        .contextTokens = m_target.facts.contextTokens,
                        .instructions = m_instructions,
                        .tools = m_tools,
                        .messages = messages()};
    const bool continues = !m_answered.isEmpty() && request.messages.mid(0, m_answered.size()) == m_answered;
    if (m_codec.bindsResponsesToHistory() && !continues && dropNativeResponses())
        request.messages = messages();
    return request;
}

bool ModelTurn::dropNativeResponses() {
    bool dropped = false;
    for (auto& turn : m_turns) {
        for (auto& message : turn)
            dropped = !std::exchange(message.native, {}).isEmpty() || dropped;
    }
    return dropped;
}

void ModelTurn::tellWhatWasLeftOut() {
    const auto full = u"The model's context of %1 tokens is full, so "_s.arg(m_target.facts.contextTokens);
    if (m_window.dropsTurns && !std::exchange(m_toldOfTurns, true)) {
        const auto oldest = m_window.turns.first().first().text.left(200).simplified();
        m_sink.notice(full + u"everything before “%1” was left out."_s.arg(text::elided(oldest, 48)));
    }
    if (m_window.dropsResults && !std::exchange(m_toldOfResults, true))
        m_sink.notice(full + "the middle of some tool results was left out."_L1);
}

TurnEnd ModelTurn::tooLong() const {
    return TurnEnd::failed(
        u"The message is too long for the context of %1 tokens that %2 has here. Shorten it, or raise "
        "the context size in Settings > Connections."_s.arg(QString::number(m_target.facts.contextTokens),
                                                            m_target.model));
}

TurnEnd ModelTurn::failure(const http::Failure& failure, const AddedContext& context) const {
    const auto kept = context.withoutEcho(failure.said);
    return TurnEnd::failed(kept == failure.said ? m_codec.explain(failure, m_target.model)
                                                : u"HTTP %1: %2"_s.arg(failure.status).arg(kept));
}

Task<Result<void>> ModelTurn::keepLatest() {
    return m_sink.keepRound(responses(), roundOf(running().last(), m_target));
}

Task<Result<void>> ModelTurn::runCalls() {
    auto kept = co_await keepLatest();
    auto& response = running().last();
    for (qsizetype index = 0; kept && index < response.calls.size(); ++index) {
        const auto outcome = co_await runCall(response.calls[index], index);
        response.calls[index].result = {.text = text::abridged(outcome.text, resultLimit),
                                        .failed = outcome.state != State::Completed};
        if (m_target.facts.images)
            response.images += outcome.images;
        if (index < callLimit || index + 1 == response.calls.size())
            kept = co_await keepLatest();
    }
    co_return kept;
}

Task<ToolOutcome> ModelTurn::runCall(ModelCall call, qsizetype index) {
    if (m_stop.stop_requested())
        co_return {.state = State::Stopped, .text = u"Not run: the user stopped the turn."_s};
    const auto arguments = call.parsedArguments();
    QString refusal;
    if (index >= callLimit)
        refusal = u"Not run: one response may make at most %1 calls."_s.arg(callLimit);
    else if (responses() >= responseLimit)
        refusal = u"Not run: the turn has reached its limit of %1 responses."_s.arg(responseLimit);
    else if (std::ranges::find(m_tools, call.name, &ToolOffer::name) == m_tools.end())
        refusal = u"Not run: there is no such tool."_s;
    else if (arguments)
        co_return co_await m_sink.callTool(destination(), {.name = call.name, .arguments = *arguments});
    else
        refusal = u"Not run: the arguments are not a JSON object."_s;

    if (index <= callLimit) {
        m_sink.beginTool(u"refused"_s, text::elided(call.name, 80));
        m_sink.endTool(u"refused"_s, State::Failed, refusal);
    }
    co_return {.state = State::Failed, .text = refusal};
}

} // namespace cere
