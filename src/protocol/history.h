#pragma once

#include "protocol/conversations.h"

namespace cere::protocol {

/// A conversation in an agent's own history.
struct PastConversation {
    QString id;
    QString title;
    QString project;
    qint64 updatedAt = 0;
    QString conversation; ///< Cere's conversation that goes on with it, if there is one.
};
BOOST_DESCRIBE_STRUCT(PastConversation, (), (id, title, project, updatedAt, conversation))

struct HistoryParams {
    Name provider;
    std::optional<json::Int<1, 10'000>> limit; ///< 1,000 by default.
};
BOOST_DESCRIBE_STRUCT(HistoryParams, (), (provider, limit))

struct ImportParams {
    Name provider;
    Name id;
    std::optional<bool> stopped; ///< The user confirms that no other program is running the conversation.
    std::optional<bool> trust;   ///< As for a new conversation in its project.
};
BOOST_DESCRIBE_STRUCT(ImportParams, (), (provider, id, stopped, trust))

inline constexpr rpc::Method<HistoryParams, QList<PastConversation>> listHistory{
    "history.list", "Gives an agent's past conversations, newest first."};
inline constexpr rpc::Method<ImportParams, Conversation> importConversation{
    "history.import", "Takes over an agent's past conversation, with its transcript. Nothing is sent."};
inline constexpr rpc::Method<ConversationRef, Conversation> forkConversation{
    "history.fork", "Has the agent fork an idle conversation's own history into a new one."};

} // namespace cere::protocol
