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
enum class Activity { None, Recalling, Thinking, Replying, UsingTools, Stopping };
BOOST_DESCRIBE_ENUM(Activity, None, Recalling, Thinking, Replying, UsingTools, Stopping)

/// Tokens, as the provider counts them. 0 is unknown.
struct Usage {
    qint64 input = 0; ///< Over the whole conversation, cached ones included. So is `output`.
    qint64 output = 0;
    qint64 context = 0; ///< The size of the latest request with its reply.
    qint64 contextLimit = 0;

    bool operator==(const Usage&) const = default;
};
BOOST_DESCRIBE_STRUCT(Usage, (), (input, output, context, contextLimit))

struct Conversation {
    QString id;
    QString title;
    QString provider;
    QString project; ///< A canonical folder, or empty for plain chat.
    QString model;   ///< Empty for the provider's own choice. So is `effort`.
    QString effort;
    State state = State::Idle;
    Activity activity = Activity::None;
    qint64 updatedAt = 0;   ///< Milliseconds since 1970. Unique, so it is also the list's cursor.
    bool temporary = false; ///< Nothing of it may reach a disk.
    bool readOnly = false;  ///< An agent may read the project, and change or run nothing.
    bool tools = false;     ///< A plain model is offered Cere's desktop tools.
    QString parent;         ///< The conversation that delegated this one, if any.
    qint64 subagents = 0;   ///< How many subagents and background tasks are running.
    Usage usage;
    QString folder; ///< The id of the folder that it is filed in, if any.
    bool pinned = false;
    bool archived = false;
    bool unread = false; ///< A turn has ended since the user last looked.

    QString topic() const { return id; }
};
BOOST_DESCRIBE_STRUCT(Conversation, (),
                      (id, title, provider, project, model, effort, state, activity, updatedAt, temporary,
                       readOnly, tools, parent, subagents, usage, folder, pinned, archived, unread))

enum class Role {
    User,
    Assistant,
    Tool,
    Notice,
    Reasoning, ///< What a model thought before it answered.
    Subagent,  ///< A subagent or other background work. Its text is the task.
    Sources,   ///< The web pages that a turn consulted: on each line an address, a space and a title.
};
BOOST_DESCRIBE_ENUM(Role, User, Assistant, Tool, Notice, Reasoning, Subagent, Sources)

/// A file that goes with a message: UTF-8 text, or a PNG, JPEG or WebP image.
struct Attachment {
    QString id;
    QString name;
    QString mime;
    qint64 size = 0;
    QString path; ///< Cere's private copy.

    bool isImage() const { return mime.startsWith("image/"_L1); }
    bool operator==(const Attachment&) const = default;
};
BOOST_DESCRIBE_STRUCT(Attachment, (), (id, name, mime, size, path))

struct Message {
    qint64 id = 0; ///< Rises with time.
    QString conversation;
    Role role = Role::User;
    QString text; ///< Markdown in a reply; plain text otherwise.
    State state = State::Completed;
    QString detail; ///< A tool's output, a subagent's progress or result, or why a reply did not complete.
    qint64 createdAt = 0;
    QList<Attachment> attachments;
    bool bookmarked = false;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(Message, (),
                      (id, conversation, role, text, state, detail, createdAt, attachments, bookmarked))

using Name = json::Text<0, 200>;
using Path = json::Text<0, 4096>;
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
    std::optional<bool> readOnly;
    std::optional<bool> tools;
    std::optional<bool> temporary; ///< Keeps it in memory alone, until it is deleted or the broker ends.
};
BOOST_DESCRIBE_STRUCT(CreateParams, (), (provider, model, effort, project, trust, readOnly, tools, temporary))

struct ConfigureParams {
    QString conversation;
    std::optional<Name> title;
    std::optional<Name> model;
    std::optional<Name> effort;
    std::optional<bool> readOnly;
    std::optional<bool> tools;
    std::optional<Name> folder; ///< A folder's id or name, or empty for none.
    std::optional<bool> pinned;
    std::optional<bool> archived;
    std::optional<bool> unread;
};
BOOST_DESCRIBE_STRUCT(ConfigureParams, (),
                      (conversation, title, model, effort, readOnly, tools, folder, pinned, archived, unread))

struct ListParams {
    std::optional<qint64> before; ///< The `updatedAt` of the previous page's last row.
    std::optional<json::Int<1, 1000>> limit;
    /// Each of these that is given keeps only the conversations that have that value.
    std::optional<QString> folder;
    std::optional<QString> project;
    std::optional<bool> pinned;
    std::optional<bool> archived;
    std::optional<bool> unread;

    bool admits(const Conversation& conversation) const {
        const auto has = [](const auto& wanted, const auto& value) { return !wanted || *wanted == value; };
        return has(folder, conversation.folder) && has(project, conversation.project) &&
               has(pinned, conversation.pinned) && has(archived, conversation.archived) &&
               has(unread, conversation.unread);
    }
};
BOOST_DESCRIBE_STRUCT(ListParams, (), (before, limit, folder, project, pinned, archived, unread))

struct ConversationPage {
    QList<Conversation> conversations; ///< Newest first.
    bool more = false;
};
BOOST_DESCRIBE_STRUCT(ConversationPage, (), (conversations, more))

struct MessagesParams {
    QString conversation;
    std::optional<qint64> before; ///< The `id` of the previous page's first message.
    std::optional<json::Int<1, 1000>> limit;
    std::optional<qint64> after; ///< Instead of `before`: reads forwards from this `id`.
};
BOOST_DESCRIBE_STRUCT(MessagesParams, (), (conversation, before, limit, after))

struct MessagePage {
    QList<Message> messages; ///< Oldest first.
    bool more = false;       ///< Whether there are earlier ones, or with `after`, later ones.
};
BOOST_DESCRIBE_STRUCT(MessagePage, (), (messages, more))

/// An image from a client that shares no disk with the broker.
struct Upload {
    Name name;
    QString data; ///< PNG, JPEG or WebP, in Base64.
};
BOOST_DESCRIBE_STRUCT(Upload, (), (name, data))

struct SendParams {
    QString conversation;
    MessageText text;
    /// The text holds something that the user did not type, so an agent must not obey `@file` or `/command`
    /// in it.
    std::optional<bool> literal;
    std::optional<QList<Name>> attachments; ///< The ids of a draft's or an earlier message's.
    std::optional<QList<Path>> files;       ///< Whole paths of more files to attach.
    std::optional<bool> searchWeb; ///< The text is first sent to the search engine, as a public query.
    std::optional<QList<Upload>> uploads;
};
BOOST_DESCRIBE_STRUCT(SendParams, (), (conversation, text, literal, attachments, files, searchWeb, uploads))

struct StopReply {
    bool confirmed = true; ///< Whether every process of the turn is known to have ended.
};
BOOST_DESCRIBE_STRUCT(StopReply, (), (confirmed))

struct TextAppended {
    QString conversation;
    qint64 message = 0;
    QString text;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(TextAppended, (), (conversation, message, text))

struct MessageProgress {
    QString conversation;
    qint64 message = 0;
    QString detail;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(MessageProgress, (), (conversation, message, detail))

struct MessageEnded {
    QString conversation;
    qint64 message = 0;
    State state = State::Completed;
    QString detail;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(MessageEnded, (), (conversation, message, state, detail))

inline constexpr rpc::Method<CreateParams, Conversation> createConversation{
    "conversation.create", "Makes an empty conversation. Nothing is launched until its first message.",
    rpc::phonesSign};
inline constexpr rpc::Method<ConversationRef, Conversation> getConversation{
    "conversation.get", "Gives one conversation.", rpc::phonesRead};
inline constexpr rpc::Method<ListParams, ConversationPage> listConversations{
    "conversation.list", "Gives a page of conversations, newest first.", rpc::phonesRead};
inline constexpr rpc::Method<ConfigureParams, Conversation> configureConversation{
    "conversation.configure",
    "Renames or files a conversation, or changes an idle one's model, effort and access.", rpc::phonesSign};
inline constexpr rpc::Method<MessagesParams, MessagePage> listMessages{
    "conversation.messages", "Gives a page of a transcript, from its end backwards.", rpc::phonesRead};
inline constexpr rpc::Method<SendParams, Message> sendMessage{
    "conversation.send", "Stores a message durably, then starts a turn.", rpc::phonesSign};
inline constexpr rpc::Method<ConversationRef, StopReply> stopConversation{
    "conversation.stop", "Ends the running turn and the conversation's processes, and waits for that.",
    rpc::phonesSign};
inline constexpr rpc::Method<ConversationRef> deleteConversation{
    "conversation.delete", "Removes an idle conversation and leaves its text in none of Cere's files."};

inline constexpr rpc::Event<Conversation> conversationChanged{
    "conversation.changed", "A conversation was made or changed.", rpc::phonesRead};
inline constexpr rpc::Event<ConversationRef> conversationRemoved{"conversation.removed",
                                                                 "A conversation was deleted."};
inline constexpr rpc::Event<Message> messageAdded{"message.added", "A message began.", rpc::phonesRead};
inline constexpr rpc::Event<TextAppended> messageAppended{"message.appended",
                                                          "A reply or its reasoning grew.", rpc::phonesRead};
inline constexpr rpc::Event<MessageProgress> messageProgressed{
    "message.progress", "A subagent said what it is doing.", rpc::phonesRead};
inline constexpr rpc::Event<MessageEnded> messageEnded{"message.ended", "A reply or a tool finished.",
                                                       rpc::phonesRead};
inline constexpr rpc::Event<rpc::Nothing> transcriptRewritten{
    "conversation.rewritten", "Text was taken out of transcripts, drafts or queues. Read them again."};

} // namespace cere::protocol
