#pragma once

#include "cli/command.h"
#include "cli/console.h"
#include "protocol/conversations.h"

namespace cere::cli {

/// Prints a reply as JSON if that was asked for, and otherwise through `print`.
template <class Reply, class Print>
Result<void> present(const Invocation* invocation, const Result<Reply>& reply, Print print) {
    if (!reply)
        return fail(reply.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*reply));
    else
        print(*reply);
    return {};
}

/// For a reply that says no more than that it worked.
template <class Reply>
Result<void> present(const Invocation* invocation, const Result<Reply>& reply) {
    return present(invocation, reply, [](const Reply&) {});
}

/// The id of the conversation that the first word names, if there is a word.
inline Task<Result<std::optional<QString>>> conversationNamed(Invocation* invocation) {
    if (invocation->words().isEmpty())
        co_return std::nullopt;
    const auto found =
        co_await invocation->call(protocol::getConversation, {.conversation = invocation->word(0)});
    if (!found)
        co_return fail(found.error());
    co_return found->id;
}

inline auto misuse(const QString& forms) {
    return fail(ErrorCode::InvalidParams, u"Use one of these:"_s + forms);
}

} // namespace cere::cli
