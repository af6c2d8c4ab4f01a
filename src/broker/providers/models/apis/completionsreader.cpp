#include "broker/providers/models/apis/completionsreader.h"

#include "base/text.h"
#include "broker/providers/models/eventstream.h"

namespace cere {
namespace {

TurnEnd endFor(const QString& reason) {
    if (reason.endsWith("length"_L1) || reason == "max_tokens"_L1)
        return Answer::cutByLimit();
    // Servers have many words for a natural end, and none for a failure that can be relied on.
    const auto startsIt = [&](QLatin1StringView word) {
        return reason.startsWith(word, Qt::CaseInsensitive);
    };
    const bool natural =
        reason.isEmpty() ||
        std::ranges::any_of(std::array{"stop"_L1, "eos"_L1, "end"_L1, "tool"_L1, "function"_L1}, startsIt);
    return natural ? TurnEnd{} : TurnEnd::failed(reason);
}

} // namespace

std::optional<TurnEnd> CompletionsReader::read(const QJsonObject& event, Answer& answer) {
    if (event["type"_L1] == EventStream::doneType) {
        m_end = m_end.value_or(TurnEnd{});
        return finish(answer);
    }
    const auto choice = event["choices"_L1][0];
    const bool inOnePiece = !choice["delta"_L1].isObject() && choice["message"_L1].isObject();
    readMessage(choice[inOnePiece ? "message"_L1 : "delta"_L1], answer);
    const auto usage = event["usage"_L1];
    answer.countTokens(usage["prompt_tokens"_L1].toInteger(), usage["completion_tokens"_L1].toInteger());

    if (choice["error"_L1].isObject())
        return TurnEnd::failed(http::errorText(choice.toObject()));
    if (const auto reason = choice["finish_reason"_L1].toString(); !reason.isEmpty() || inOnePiece)
        m_end = endFor(reason);
    // Some servers give a finish reason after each call, so calls are collected to the end of the body.
    const bool awaitsMore = !m_calls.isEmpty() || (m_awaitsUsage && !usage.isObject());
    return awaitsMore ? std::nullopt : finish(answer);
}

std::optional<TurnEnd> CompletionsReader::finish(Answer& answer) {
    if (!m_end)
        return std::nullopt;
    // A server that reasons its way to a call expects to get that reasoning back, under its own name for it.
    if (!m_calls.isEmpty() && !m_reasoning.isEmpty())
        answer.setNative({QJsonObject{{m_reasoningField, m_reasoning}}});
    for (auto& [index, call] : m_calls) {
        call.id =
            call.id.isEmpty() ? u'c' + text::newId() : call.id; // Mistral takes exactly nine characters.
        answer.addCall(call);
    }
    return m_end;
}

void CompletionsReader::readMessage(const QJsonValue& message, Answer& answer) {
    for (const auto field : {"reasoning_content"_L1, "reasoning"_L1}) {
        if (const auto thought = message[field].toString(); !thought.isEmpty()) {
            m_reasoningField = field;
            m_reasoning += thought;
            answer.think(thought);
            break;
        }
    }
    const auto content = message["content"_L1];
    answer.say(content.toString());
    for (const QJsonValue part : content.toArray()) {
        if (part["type"_L1] == "text"_L1)
            answer.say(part["text"_L1].toString());
    }
    answer.say(message["refusal"_L1].toString());
    for (const QJsonValue piece : message["tool_calls"_L1].toArray())
        readCall(piece);
}

/// A new id starts a call. Any other piece continues the latest call of its index, or else the latest of all.
void CompletionsReader::readCall(const QJsonValue& piece) {
    const auto id = piece["id"_L1].toString();
    const auto name = piece["function"_L1]["name"_L1].toString();
    const auto arguments = piece["function"_L1]["arguments"_L1];
    const auto index =
        piece["index"_L1].isDouble() ? std::optional{piece["index"_L1].toInteger()} : std::nullopt;

    auto open = std::ranges::find_if(m_calls | std::views::reverse, [&](const OpenCall& each) {
        const bool sameIndex = !index || !each.index || each.index == index;
        return sameIndex && (id.isEmpty() || each.call.id == id);
    });
    // With no ids at all, only a name that follows whole arguments tells one call from the next.
    const bool followsWholeCall = open != m_calls.rend() && id.isEmpty() && !name.isEmpty() &&
                                  !open->call.arguments.isEmpty() && open->call.parsedArguments();
    if (open == m_calls.rend() || followsWholeCall) {
        m_calls.append({.index = index, .call = {.id = id}});
        open = m_calls.rbegin();
    }
    if (!name.isEmpty())
        open->call.name = name;
    open->call.arguments +=
        arguments.isObject() ? QString::fromUtf8(json::serialise(arguments)) : arguments.toString();
}

} // namespace cere
