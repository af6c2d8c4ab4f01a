#include "broker/providers/models/chathistory.h"

#include "broker/providers/attachedcontent.h"
#include "broker/providers/models/contextwindow.h"

namespace cere {
namespace {

using protocol::Role;

/// With the running turn's own, this stays below every vendor's limit on a request.
constexpr qint64 earlierImageBytes = qint64{6} * 1024 * 1024;

struct Round {
    QString model;
    bool local = false;
    QString text;
    QList<ModelCall> calls;
    QJsonValue native;
};
BOOST_DESCRIBE_STRUCT(Round, (), (model, local, text, calls, native))

ChatMessage responseFrom(const QJsonObject& body, const ChatTarget& target) {
    auto round = json::read<Round>(body, u"round"_s).value_or(Round{});
    // A local model may have been shown what must not leave this computer.
    if (round.local && !target.facts.local) {
        for (auto& call : round.calls)
            call.result = {.text = u"This result was for a local model, and is withheld."_s};
    }
    return {.role = Role::Assistant,
            .text = round.text,
            .calls = round.calls,
            .native = round.model == target.model ? round.native.toArray() : QJsonArray{}};
}

/// A turn's kept rounds, and then the replies that none of them accounts for.
ChatTurn responsesIn(qint64 turn, const QList<KeptRound>& rounds, const QList<protocol::Message>& replies,
                     const ChatTarget& target) {
    ChatTurn responses;
    qint64 accounted = 0;
    for (const auto& round : std::ranges::equal_range(rounds, turn, {}, &KeptRound::turn)) {
        responses.append(responseFrom(round.body, target));
        accounted = round.through;
    }
    for (const auto& reply : replies) {
        if (reply.id > accounted)
            responses.append({.role = Role::Assistant, .text = reply.text});
    }
    responses.removeIf([](const ChatMessage& each) { return each.text.isEmpty() && each.calls.isEmpty(); });
    return responses;
}

/// Replaces the images for which there is no `room` with a line of text.
void spendOnImages(protocol::Message& message, qint64& room) {
    for (const auto& attachment : std::exchange(message.attachments, {})) {
        if (attachment.isImage() && attachment.size > room) {
            message.text += u"\n\n[The image “%1” is no longer shown.]"_s.arg(attachment.name);
            continue;
        }
        room -= attachment.isImage() ? attachment.size : 0;
        message.attachments.append(attachment);
    }
}

} // namespace

QJsonObject roundOf(const ChatMessage& response, const ChatTarget& target) {
    return json::write(Round{.model = target.model,
                             .local = target.facts.local,
                             .text = response.text,
                             .calls = response.calls,
                             .native = response.native})
        .toObject();
}

Task<Result<QList<ChatTurn>>> earlierTurns(TurnSink* sink, ChatTarget target, qint64 budget) {
    QList<ChatTurn> turns;
    QList<protocol::Message> replies;
    qint64 imageRoom = target.facts.images ? earlierImageBytes : 0;
    bool passedRunningTurn = false;
    for (std::optional<qint64> before;;) {
        const auto history = co_await sink->history(before);
        if (!history)
            co_return fail(history.error());
        for (auto message : history->page.messages | std::views::reverse) {
            if (message.role == Role::Assistant)
                replies.prepend(message);
            if (message.role != Role::User || !std::exchange(passedRunningTurn, true))
                continue;
            spendOnImages(message, imageRoom);
            const auto asked = co_await withAttachments(message.text, message.attachments);
            turns.append(ChatTurn{{.text = asked.text, .images = asked.images}} +
                         responsesIn(message.id, history->rounds, std::exchange(replies, {}), target));
            budget -= ContextWindow::fit({turns.last()}, budget).tokens;
            if (budget < 0)
                co_return turns;
        }
        if (!history->page.more)
            co_return turns;
        before = history->page.messages.first().id;
    }
}

} // namespace cere
