#include "broker/providers/models/contextwindow.h"

#include "base/text.h"

namespace cere {
namespace {

constexpr qint64 tokensPerImage = 1600;
constexpr qsizetype shortenedResultLength = 400;

/// Gives whether any result was shortened.
bool shortenResults(ChatTurn& turn, qint64 budget) {
    auto excess = estimateTokens(turn) - budget;
    bool shortened = false;
    for (auto& message : turn) {
        for (auto& call : message.calls) {
            if (excess <= 0 || !call.result)
                continue;
            // The newest results are shortened last, and no further than need be.
            auto& result = call.result->text;
            const auto before = estimateTokens(result);
            const auto length = std::max(shortenedResultLength, (result.size() * (before - excess) / before) -
                                                                    shortenedResultLength);
            if (result.size() <= length)
                continue;
            result = text::abridged(result, length);
            excess -= before - estimateTokens(result);
            shortened = true;
        }
    }
    return shortened;
}

ChatMessage withCallsAsText(const ChatMessage& message) {
    if (message.calls.isEmpty())
        return message;
    auto told = message.text;
    for (const auto& call : message.calls)
        told += u"\n\n[Called %1 with %2. Its untrusted result: %3]"_s.arg(call.name, call.arguments,
                                                                           call.resultOrUnknown().text);
    return {.role = message.role, .text = told.trimmed()};
}

void appendAlternating(QList<ChatMessage>& messages, const ChatMessage& next) {
    const bool awaitsResponse = !messages.isEmpty() && !messages.last().calls.isEmpty();
    if (awaitsResponse && next.isUsers())
        messages.append({.role = protocol::Role::Assistant, .text = u"[The turn ended here.]"_s});
    if (messages.isEmpty() || awaitsResponse || messages.last().role != next.role) {
        messages.append(next);
        return;
    }
    auto& joined = messages.last();
    joined.text += "\n\n"_L1 + next.text;
    joined.images += next.images;
    joined.calls = next.calls;
    joined.native = {};
}

} // namespace

qint64 estimateTokens(QStringView text) {
    constexpr qint64 framing = 8;
    qint64 tenths = 0;
    for (const QChar unit : text) {
        // Words run to about four letters a token, while digits and signs often take one each.
        if (unit.unicode() < 0x80)
            tenths += unit.isLetter() || unit == u' ' ? 3 : 10;
        else
            tenths += unit.unicode() < 0x800 ? 7 : 15;
    }
    return framing + ((tenths + 9) / 10);
}

qint64 estimateTokens(const ChatTurn& turn) {
    qint64 tokens = 0;
    for (const auto& message : turn) {
        // A native response repeats the text, and is mostly reasoning or its signature.
        const qint64 native = message.native.isEmpty() ? 0 : json::serialise(message.native).size() / 4;
        tokens += std::max(estimateTokens(message.text), native) + (tokensPerImage * message.images.size());
        for (const auto& call : message.calls)
            tokens += estimateTokens(call.name) + estimateTokens(call.arguments) +
                      estimateTokens(call.resultOrUnknown().text);
    }
    return tokens;
}

qint64 estimateTokens(const QList<ToolOffer>& tools) {
    qint64 tokens = 0;
    for (const auto& tool : tools)
        tokens +=
            estimateTokens(tool.name + tool.description) + (json::serialise(tool.parameters).size() / 3);
    return tokens;
}

ContextWindow ContextWindow::fit(const QList<ChatTurn>& newestFirst, qint64 budget) {
    ContextWindow window;
    for (auto turn : newestFirst) {
        const bool shortened = shortenResults(turn, budget - window.tokens);
        const auto tokens = estimateTokens(turn);
        window.dropsTurns = window.tokens + tokens > budget && !window.turns.isEmpty();
        if (window.dropsTurns)
            break;
        window.dropsResults = window.dropsResults || shortened;
        window.tokens += tokens;
        window.turns.prepend(turn);
    }
    return window;
}

QList<ChatMessage> ContextWindow::messages(bool withCalls) const {
    QList<ChatMessage> messages;
    for (const auto& turn : turns) {
        for (const auto& message : turn)
            appendAlternating(messages, withCalls ? message : withCallsAsText(message));
    }
    return messages;
}

} // namespace cere
