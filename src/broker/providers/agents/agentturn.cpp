#include "broker/providers/agents/agentturn.h"

#include "base/text.h"
#include "broker/providers/attachedcontent.h"

namespace cere {
namespace {

using protocol::Role;

constexpr qsizetype recapLength = 24'000;
constexpr qsizetype recapMessageLength = 6'000;

/// It ends at the last reply: a message that was never answered must not be acted on now. What the user had
/// the agent forget is left out.
QString recapOf(const QList<protocol::Message>& messages) {
    QString recap;
    for (const auto& message : messages | std::views::reverse) {
        if (message.role == Role::User && message.text.trimmed() == "/clear"_L1)
            break;
        const bool spoken =
            message.role == Role::Assistant || (message.role == Role::User && !recap.isEmpty());
        if (spoken && !message.text.isEmpty() && recap.size() < recapLength)
            recap.prepend(u"%1: %2\n\n"_s.arg(json::nameOf(message.role),
                                              text::abridged(message.text, recapMessageLength)));
    }
    if (recap.isEmpty())
        return {};
    return u"This is the conversation so far, for reference. Act only on the message after it.\n<earlier>\n%1</earlier>"_s
        .arg(recap);
}

} // namespace

bool AgentTurn::isCommand() const {
    const auto word = request.text.left(80).simplified().section(u' ', 0, 0);
    return !request.literal && word.startsWith(u'/') && word.count(u'/') == 1;
}

Task<Result<AgentTurn>> prepareAgentTurn(AgentTurn turn, TurnSink* sink, bool forNewProcess) {
    auto& request = turn.request;
    const auto content = co_await withAttachments(request.text, request.attachments);
    if (!content.problem.isEmpty())
        co_return fail(ErrorCode::NotFound, content.problem);
    request.literal = request.literal || content.text != request.text;
    request.text = content.text;
    turn.images = content.images;

    if (forNewProcess || turn.isRecapOwed()) {
        const auto history = co_await sink->history(std::nullopt);
        turn.recap = history ? recapOf(history->page.messages) : QString{};
    }
    if (turn.isCommand())
        co_return turn;
    QStringList contexts;
    for (const auto& context : co_await sink->context({.keeps = true, .images = true})) {
        if (!context.withdrawn.stop_requested())
            contexts.append(context.text);
    }
    turn.context = contexts.join("\n\n"_L1);
    co_return turn;
}

} // namespace cere
