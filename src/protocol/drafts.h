#pragma once

#include "protocol/conversations.h"

/// What has been written and not yet sent: drafts, their attachments, and queued messages.
namespace cere::protocol {

/// Stands for a conversation in the draft of a temporary one that has not been started. The draft of any
/// other that has not been started has an empty id.
inline constexpr QLatin1StringView newTemporary{"temporary"};

struct Draft {
    QString conversation;
    QString text;
    qint64 revision = 0; ///< Rises with every change of the text.
    QList<Attachment> attachments;
    QList<QString> earlier; ///< Texts that were cleared or written over, the latest first.
};
BOOST_DESCRIBE_STRUCT(Draft, (), (conversation, text, revision, attachments, earlier))

struct SetDraftParams {
    QString conversation;
    MessageText text;
    /// The one that this edit began from. If another client has written since, its text is kept in `earlier`.
    std::optional<qint64> revision;
    std::optional<bool> forget; ///< Empties `earlier`, as after sending.
};
BOOST_DESCRIBE_STRUCT(SetDraftParams, (), (conversation, text, revision, forget))

struct DraftChanged {
    QString conversation;
    qint64 revision = 0; ///< 0 if only the attachments changed.

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(DraftChanged, (), (conversation, revision))

struct AttachParams {
    QString conversation;
    QString file; ///< A whole path.
    std::optional<Name> name;
};
BOOST_DESCRIBE_STRUCT(AttachParams, (), (conversation, file, name))

struct DetachParams {
    QString conversation;
    QString attachment;
};
BOOST_DESCRIBE_STRUCT(DetachParams, (), (conversation, attachment))

struct MoveAttachmentsParams {
    QString conversation;
    QString to;
};
BOOST_DESCRIBE_STRUCT(MoveAttachmentsParams, (), (conversation, to))

struct QueuedMessage {
    qint64 id = 0;
    QString text;
    bool literal = false;
    QList<Attachment> attachments;
    bool searchWeb = false;
};
BOOST_DESCRIBE_STRUCT(QueuedMessage, (), (id, text, literal, attachments, searchWeb))

struct Queue {
    QString conversation;
    QList<QueuedMessage> messages;
    bool held = false; ///< It waits for the user.
    QString reason;    ///< Why, unless the user chose that.

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(Queue, (), (conversation, messages, held, reason))

struct EditQueuedParams {
    QString conversation;
    qint64 id = 0;
    std::optional<MessageText> text; ///< Without it, the message is removed.
};
BOOST_DESCRIBE_STRUCT(EditQueuedParams, (), (conversation, id, text))

struct HoldQueueParams {
    QString conversation;
    bool held = true;
};
BOOST_DESCRIBE_STRUCT(HoldQueueParams, (), (conversation, held))

inline constexpr rpc::Method<ConversationRef, Draft> getDraft{
    "draft.get", "Gives a conversation's unsent text, its earlier versions and its attachments."};
inline constexpr rpc::Method<SetDraftParams, DraftChanged> setDraft{"draft.set",
                                                                    "Stores a conversation's unsent text."};
inline constexpr rpc::Method<AttachParams, Attachment> attachFile{
    "draft.attach", "Checks a file, and adds a private copy of it to a draft."};
inline constexpr rpc::Method<DetachParams> detachFile{
    "draft.detach", "Takes an attachment off a draft and deletes its copy."};
inline constexpr rpc::Method<MoveAttachmentsParams> moveAttachments{
    "draft.moveAttachments", "Moves a draft's attachments to another conversation's draft."};
inline constexpr rpc::Method<ConversationRef, Queue> getQueue{
    "queue.get", "Gives the messages that wait for a turn's end."};
inline constexpr rpc::Method<SendParams> queueMessage{
    "queue.add", "Stores a message, to be sent when the turns before it have completed."};
inline constexpr rpc::Method<EditQueuedParams> editQueued{"queue.edit",
                                                          "Changes or removes a queued message."};
inline constexpr rpc::Method<HoldQueueParams> holdQueue{"queue.hold",
                                                        "Holds a queue back, or lets it go on."};

inline constexpr rpc::Event<DraftChanged> draftChanged{"draft.changed",
                                                       "A draft's text or attachments changed."};
inline constexpr rpc::Event<Queue> queueChanged{"queue.changed", "A queue changed."};

} // namespace cere::protocol
