#pragma once

#include "protocol/conversations.h"

/// What an agent offers beside its turns.
namespace cere::protocol {

struct SteerParams {
    QString conversation;
    MessageText text;
    std::optional<bool> literal; ///< As for `conversation.send`.
};
BOOST_DESCRIBE_STRUCT(SteerParams, (), (conversation, text, literal))

struct CompleteParams {
    json::Text<1, 400> word; ///< It begins with `@` for a file, or `/` or `$` for a command or a skill.
    std::optional<QString> conversation;
    std::optional<Name> provider; ///< With `project`, for a conversation that is not yet made.
    std::optional<Path> project;
};
BOOST_DESCRIBE_STRUCT(CompleteParams, (), (word, conversation, provider, project))

struct Completion {
    QString text; ///< What replaces the word.
    QString description;
};
BOOST_DESCRIBE_STRUCT(Completion, (), (text, description))

/// One limit of a plan, as its agent last reported it.
struct Quota {
    QString provider;
    QString window;
    std::optional<qint64> usedPercent;
    qint64 resetsAt = 0; ///< 0 is unknown.
};
BOOST_DESCRIBE_STRUCT(Quota, (), (provider, window, usedPercent, resetsAt))

/// The message that has an agent summarise its context.
inline constexpr auto compactCommand = "/compact"_L1;

/// Whether the provider takes `conversation.steer` and `compactCommand`.
inline bool isSteerable(const QString& provider) {
    return provider == "codex"_L1 || provider == "claude"_L1;
}

inline QString quotaText(const Quota& quota) {
    const auto used =
        quota.usedPercent ? QObject::tr("%1% used").arg(*quota.usedPercent) : QObject::tr("Within the limit");
    const auto time = QDateTime::fromMSecsSinceEpoch(quota.resetsAt).toString(u"ddd d MMM, HH:mm"_s);
    return quota.resetsAt == 0 ? used : QObject::tr("%1, resets %2").arg(used, time);
}

inline constexpr rpc::Method<SteerParams, ConversationRef> steerConversation{
    "conversation.steer", "Adds a message to the turn that Codex or Claude Code is running."};
inline constexpr rpc::Method<CompleteParams, QList<Completion>> completeWord{
    "conversation.complete", "Gives the project's files, or the agent's commands and skills, for a word."};
inline constexpr rpc::Method<rpc::Nothing, QList<Quota>> listQuotas{
    "provider.quota", "Gives the plan limits that agents have reported during their turns."};

} // namespace cere::protocol
