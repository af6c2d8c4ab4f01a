#include "broker/conversations/drafts.h"

#include "broker/conversations/attachmentfiles.h"
#include "broker/conversations/conversations.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::Draft;

/// Less than this is ordinary editing.
constexpr qsizetype lossWorthKeeping = 20;
constexpr qsizetype earlierLimit = 10;
constexpr qsizetype earlierTextLimit = 200'000;

/// How much of `before` is not in `after`, if one stretch of it was changed.
qsizetype lostLength(QStringView before, QStringView after) {
    const auto start = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto rest = before.sliced(start) | std::views::reverse;
    return std::ranges::distance(std::ranges::mismatch(rest, after.sliced(start) | std::views::reverse).in1,
                                 rest.end());
}

void revise(Draft& draft, const protocol::SetDraftParams& params, qint64 revision) {
    const bool unseen = params.revision && *params.revision != draft.revision;
    if (params.forget.value_or(false))
        draft.earlier.clear();
    else if (lostLength(draft.text, params.text.value) >= (unseen ? 1 : lossWorthKeeping))
        draft.earlier.prepend(draft.text);
    draft.earlier.removeAll(params.text.value);
    draft.earlier.removeDuplicates();
    while (draft.earlier.size() > earlierLimit ||
           (draft.earlier.size() > 1 && draft.earlier.join(u"").size() > earlierTextLimit))
        draft.earlier.removeLast();
    draft.text = params.text.value;
    draft.revision = revision;
}

Draft storedDraft(sql::Connection& connection, const QString& key) {
    return connection
        .select("SELECT text, revision, earlier FROM drafts WHERE conversation = ?", {key},
                [&](const sql::Row& row) {
                    return Draft{.conversation = key,
                                 .text = row.text(0),
                                 .revision = row.integer(1),
                                 .earlier = QJsonDocument::fromJson(row.bytes(2)).toVariant().toStringList()};
                })
        .value(0, {.conversation = key});
}

QList<protocol::Attachment> draftAttachments(sql::Connection& connection, const QString& key) {
    constexpr auto holder = attachments::draftHolder;
    return attachments::held(connection, key, holder, holder).value(holder);
}

} // namespace

Drafts::Drafts(sql::Database& database, const Conversations& conversations)
    : m_database(database), m_conversations(conversations) {
    connect(&conversations, &Conversations::removed, this,
            [this](const protocol::ConversationRef& ref) { m_temporary.remove(ref.conversation); });
}

Result<Drafts::Key> Drafts::keyOf(const QString& conversation) const {
    if (conversation.isEmpty() || conversation == protocol::newTemporary)
        return Key{.conversation = conversation, .temporary = !conversation.isEmpty()};
    const auto record = m_conversations.find(conversation);
    if (!record)
        return fail(record.error());
    return Key{.conversation = record->summary.id, .temporary = record->summary.temporary};
}

Result<QString> Drafts::lastingKeyOf(const QString& conversation) const {
    const auto key = keyOf(conversation);
    if (key && key->temporary)
        return fail(attachments::refusalInTemporary());
    return key ? Result<QString>{key->conversation} : fail(key.error());
}

Task<Result<Draft>> Drafts::get(protocol::ConversationRef ref) {
    const auto key = keyOf(ref.conversation);
    if (!key)
        co_return fail(key.error());
    if (key->temporary)
        co_return m_temporary.value(key->conversation, {.conversation = key->conversation});
    co_return co_await m_database.run([key = key->conversation](sql::Connection& connection) {
        auto draft = storedDraft(connection, key);
        draft.attachments = draftAttachments(connection, key);
        return draft;
    });
}

Task<Result<protocol::DraftChanged>> Drafts::set(protocol::SetDraftParams params) {
    const auto key = keyOf(params.conversation);
    if (!key)
        co_return fail(key.error());
    m_lastRevision = std::max(m_lastRevision + 1, QDateTime::currentMSecsSinceEpoch());
    const protocol::DraftChanged change{.conversation = key->conversation, .revision = m_lastRevision};
    if (key->temporary) {
        auto& draft = m_temporary[change.conversation];
        draft.conversation = change.conversation;
        revise(draft, params, change.revision);
    } else if (const auto stored = co_await m_database.write([change, params](sql::Connection& connection) {
                   auto draft = storedDraft(connection, change.conversation);
                   revise(draft, params, change.revision);
                   connection.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?)",
                                      {draft.conversation, draft.text, draft.revision,
                                       QString::fromUtf8(json::serialise(json::write(draft.earlier)))});
               });
               !stored) {
        co_return fail(stored.error());
    }
    emit changed(change);
    co_return change;
}

Task<Result<protocol::Attachment>> Drafts::attach(protocol::AttachParams params) {
    const auto name = params.name ? params.name->value : QString{};
    const auto file =
        co_await offThread([path = params.file, name] { return attachments::read(path, name); });
    const auto key = file ? lastingKeyOf(params.conversation) : fail(file.error());
    if (!key)
        co_return fail(key.error());
    const auto stored = co_await m_database.run(
        [key = *key, file = *file](sql::Connection& connection) -> Result<protocol::Attachment> {
            if (draftAttachments(connection, key).size() >= attachments::countLimit)
                return fail(attachments::refusalOfTooMany(file.name));
            const auto attachment = attachments::store(connection, file);
            if (attachment)
                attachments::hold(connection, key, attachments::draftHolder, {*attachment});
            return attachment;
        });
    if (!stored)
        co_return fail(stored.error());
    emit changed({.conversation = *key});
    co_return *stored;
}

Task<Result<void>> Drafts::detach(protocol::DetachParams params) {
    const auto key = lastingKeyOf(params.conversation);
    if (!key)
        co_return fail(key.error());
    const auto outcome =
        co_await m_database.run([key = *key, id = params.attachment](sql::Connection& connection) {
            connection.execute("DELETE FROM attachments WHERE id = ? AND conversation = ? AND holder = 0",
                               {id, key});
            attachments::sweep(connection);
        });
    emit changed({.conversation = *key});
    co_return outcome;
}

Task<Result<void>> Drafts::moveAttachments(protocol::MoveAttachmentsParams params) {
    const auto from = lastingKeyOf(params.conversation);
    const auto to = from ? lastingKeyOf(params.to) : from;
    if (!to)
        co_return fail(to.error());
    const auto outcome = co_await m_database.write([from = *from, to = *to](sql::Connection& connection) {
        attachments::hold(connection, to, attachments::draftHolder, draftAttachments(connection, from));
    });
    emit changed({.conversation = *from});
    emit changed({.conversation = *to});
    co_return outcome;
}

void Drafts::scrub(const QString& passage, const QString& replacement) {
    for (auto& draft : m_temporary) {
        draft.text.replace(passage, replacement);
        draft.earlier.replaceInStrings(passage, replacement);
    }
}

void serve(rpc::Server& server, Drafts& drafts) {
    server.add(protocol::getDraft, std::bind_front(&Drafts::get, &drafts));
    server.add(protocol::setDraft, std::bind_front(&Drafts::set, &drafts));
    server.add(protocol::attachFile, std::bind_front(&Drafts::attach, &drafts));
    server.add(protocol::detachFile, std::bind_front(&Drafts::detach, &drafts));
    server.add(protocol::moveAttachments, std::bind_front(&Drafts::moveAttachments, &drafts));
    server.forward(protocol::draftChanged, &drafts, &Drafts::changed);
}

} // namespace cere
