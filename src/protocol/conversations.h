#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

/// Where a conversation's latest turn stands, or where one message does.
enum class State {
    Idle,    ///< No turn yet.
    Working, ///< A turn, a reply or a tool is running.
    Waiting, ///< A turn waits for the user's approval.
    Completed,
    Incomplete,  ///< Some of the reply came, and then it broke off or reached a limit.
    Stopped,     ///< By the user.
    Interrupted, ///< The provider's process or Cere ended. The outcome is unknown.
    Failed,
    Denied, ///< A tool that the user did not allow.
};
BOOST_DESCRIBE_ENUM(State, Idle, Working, Waiting, Completed, Incomplete, Stopped, Interrupted, Failed,
                    Denied)

constexpr bool isBusy(State state) {
    return state == State::Working || state == State::Waiting;
}

/// What a working provider is doing.
enum class Activity { None, Thinking, Replying, UsingTools, Stopping };
BOOST_DESCRIBE_ENUM(Activity, None, Thinking, Replying, UsingTools, Stopping)

struct Conversation {
    QString id;
    QString title;
    QString provider;
    QString project; ///< A canonical folder, or empty for plain chat.
    QString model;   ///< Empty for the provider's own choice. So is `effort`.
    QString effort;
    State state = State::Idle;
    Activity activity = Activity::None;
    qint64 updatedAt = 0; ///< Milliseconds since 1970. Unique, so it is also the list's cursor.

    QString topic() const { return id; }
};
BOOST_DESCRIBE_STRUCT(Conversation, (),
                      (id, title, provider, project, model, effort, state, activity, updatedAt))

enum class Role { User, Assistant, Tool, Notice };
BOOST_DESCRIBE_ENUM(Role, User, Assistant, Tool, Notice)

struct Message {
    qint64 id = 0; ///< Rises with time.
    QString conversation;
    Role role = Role::User;
    QString text; ///< Markdown in a reply; plain text otherwise.
    State state = State::Completed;
    QString detail; ///< A tool's output, or why a reply did not complete.
    qint64 createdAt = 0;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(Message, (), (id, conversation, role, text, state, detail, createdAt))

using Name = json::Text<0, 200>;
using MessageText = json::Text<0, 2'000'000>;

struct ConversationRef {
    QString conversation;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(ConversationRef, (), (conversation))

struct CreateParams {
    std::optional<Name> provider; ///< By default the one in the settings, or else the first that is ready.
    std::optional<Name> model;
    std::optional<Name> effort;
    std::optional<QString> project;
    std::optional<bool> trust; ///< Lets an agent load the project's own configuration. It approves nothing.
};
BOOST_DESCRIBE_STRUCT(CreateParams, (), (provider, model, effort, project, trust))

struct ConfigureParams {
    QString conversation;
    std::optional<Name> title;
    std::optional<Name> model;
    std::optional<Name> effort;
};
BOOST_DESCRIBE_STRUCT(ConfigureParams, (), (conversation, title, model, effort))

struct ListParams {
    std::optional<qint64> before; ///< The `updatedAt` of the previous page's last row.
    std::optional<json::Int<1, 1000>> limit;
};
BOOST_DESCRIBE_STRUCT(ListParams, (), (before, limit))

struct ConversationPage {
    QList<Conversation> conversations; ///< Newest first.
    bool more = false;
};
BOOST_DESCRIBE_STRUCT(ConversationPage, (), (conversations, more))

struct MessagesParams {
    QString conversation;
    std::optional<qint64> before; ///< The `id` of the previous page's first message.
    std::optional<json::Int<1, 1000>> limit;
};
BOOST_DESCRIBE_STRUCT(MessagesParams, (), (conversation, before, limit))

struct MessagePage {
    QList<Message> messages; ///< Oldest first.
    bool more = false;       ///< Whether there are earlier ones.
};
BOOST_DESCRIBE_STRUCT(MessagePage, (), (messages, more))

struct SendParams {
    QString conversation;
    MessageText text;
    /// The text holds something that the user did not type, so an agent must not obey `@file` or `/command`
    /// in it.
    std::optional<bool> literal;
};
BOOST_DESCRIBE_STRUCT(SendParams, (), (conversation, text, literal))

struct StopReply {
    bool confirmed = true; ///< Whether every process of the turn is known to have ended.
};
BOOST_DESCRIBE_STRUCT(StopReply, (), (confirmed))

/// Unsent text. The conversation is empty for one that has not been started.
struct Draft {
    QString conversation;
    MessageText text;
};
BOOST_DESCRIBE_STRUCT(Draft, (), (conversation, text))

struct TextAppended {
    QString conversation;
    qint64 message = 0;
    QString text;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(TextAppended, (), (conversation, message, text))

struct MessageEnded {
    QString conversation;
    qint64 message = 0;
    State state = State::Completed;
    QString detail;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(MessageEnded, (), (conversation, message, state, detail))

inline constexpr rpc::Method<CreateParams, Conversation> createConversation{
    "conversation.create", "Makes an empty conversation. Nothing is launched until its first message."};
inline constexpr rpc::Method<ConversationRef, Conversation> getConversation{"conversation.get",
                                                                            "Gives one conversation."};
inline constexpr rpc::Method<ListParams, ConversationPage> listConversations{
    "conversation.list", "Gives a page of conversations, newest first."};
inline constexpr rpc::Method<ConfigureParams, Conversation> configureConversation{
    "conversation.configure", "Changes the title, or the model and effort of an idle conversation."};
inline constexpr rpc::Method<MessagesParams, MessagePage> listMessages{
    "conversation.messages", "Gives a page of a transcript, from its end backwards."};
inline constexpr rpc::Method<SendParams, Message> sendMessage{
    "conversation.send", "Stores a message durably, then starts a turn."};
inline constexpr rpc::Method<ConversationRef, StopReply> stopConversation{
    "conversation.stop", "Ends the running turn and the conversation's processes, and waits for that."};
inline constexpr rpc::Method<ConversationRef> deleteConversation{
    "conversation.delete", "Removes an idle conversation with its transcript and draft."};
inline constexpr rpc::Method<ConversationRef, Draft> getDraft{"draft.get",
                                                              "Gives a conversation's unsent text."};
inline constexpr rpc::Method<Draft> setDraft{"draft.set", "Stores a conversation's unsent text."};

inline constexpr rpc::Event<Conversation> conversationChanged{"conversation.changed",
                                                              "A conversation was made or changed."};
inline constexpr rpc::Event<ConversationRef> conversationRemoved{"conversation.removed",
                                                                 "A conversation was deleted."};
inline constexpr rpc::Event<Message> messageAdded{"message.added", "A message began."};
inline constexpr rpc::Event<TextAppended> messageAppended{"message.appended", "A reply grew."};
inline constexpr rpc::Event<MessageEnded> messageEnded{"message.ended", "A reply or a tool finished."};

} // namespace cere::protocol
