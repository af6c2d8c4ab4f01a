#include "broker/conversations/tables.h"

#include "broker/conversations/attachmentfiles.h"

namespace cere::tables {
namespace {

using protocol::Message;
using protocol::Role;
using protocol::State;

constexpr qsizetype pageTextLimit = qsizetype{2} * 1024 * 1024;

State stateIn(const sql::Row& row, int column) {
    return json::enumNamed<State>(row.text(column)).value_or(State::Interrupted);
}

void upsert(sql::Connection& connection, const Message& message, const QString& text) {
    connection.execute("INSERT INTO messages (id, conversation, role, state, created_at, detail, text)"
                       " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
                       " SET state = excluded.state, detail = excluded.detail, text = excluded.text",
                       {message.id, message.conversation, json::nameOf(message.role),
                        json::nameOf(message.state), message.createdAt, message.detail, text});
}

} // namespace

QList<ConversationRecord> conversations(sql::Connection& connection) {
    const auto read = [](const sql::Row& row) {
        return ConversationRecord{.summary = {.id = row.text(0),
                                              .title = row.text(1),
                                              .provider = row.text(2),
                                              .project = row.text(3),
                                              .model = row.text(4),
                                              .effort = row.text(5),
                                              .state = stateIn(row, 6),
                                              .updatedAt = row.integer(7),
                                              .readOnly = row.integer(9) != 0,
                                              .tools = row.integer(10) != 0,
                                              .parent = row.text(11),
                                              .usage = {.input = row.integer(12),
                                                        .output = row.integer(13),
                                                        .context = row.integer(14),
                                                        .contextLimit = row.integer(15)},
                                              .folder = row.text(16),
                                              .pinned = row.integer(17) != 0,
                                              .archived = row.integer(18) != 0,
                                              .unread = row.integer(19) != 0},
                                  .memo = QJsonDocument::fromJson(row.bytes(8)).object()};
    };
    return connection.select("SELECT id, title, provider, project, model, effort, state, updated_at, memo,"
                             " read_only, tools, parent, input_tokens, output_tokens, context_tokens,"
                             " context_limit, folder, pinned, archived, unread FROM conversations",
                             {}, read);
}

void save(sql::Connection& connection, const ConversationRecord& record) {
    const auto& summary = record.summary;
    if (summary.temporary)
        return;
    connection.execute(
        "INSERT INTO conversations (id, title, provider, project, model, effort, state, updated_at, memo,"
        " read_only, tools, parent, input_tokens, output_tokens, context_tokens, context_limit,"
        " folder, pinned, archived, unread)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
        " SET title = excluded.title, model = excluded.model, effort = excluded.effort,"
        " state = excluded.state, updated_at = excluded.updated_at, memo = excluded.memo,"
        " read_only = excluded.read_only, tools = excluded.tools, parent = excluded.parent,"
        " input_tokens = excluded.input_tokens, output_tokens = excluded.output_tokens,"
        " context_tokens = excluded.context_tokens, context_limit = excluded.context_limit,"
        " folder = excluded.folder, pinned = excluded.pinned, archived = excluded.archived,"
        " unread = excluded.unread",
        {summary.id,
         summary.title,
         summary.provider,
         summary.project,
         summary.model,
         summary.effort,
         json::nameOf(summary.state),
         summary.updatedAt,
         QString::fromUtf8(json::serialise(record.memo)),
         qint64{summary.readOnly},
         qint64{summary.tools},
         summary.parent,
         summary.usage.input,
         summary.usage.output,
         summary.usage.context,
         summary.usage.contextLimit,
         summary.folder,
         qint64{summary.pinned},
         qint64{summary.archived},
         qint64{summary.unread}});
}

void removeConversation(sql::Connection& connection, const QString& id) {
    connection.transact([&] {
        connection.execute("DELETE FROM conversations WHERE id = ?", {id});
        connection.execute("DELETE FROM drafts WHERE conversation = ?", {id});
        connection.execute("DELETE FROM attachments WHERE conversation = ?", {id});
        connection.execute("REPLACE INTO purges_due VALUES (1)");
    });
}

qint64 lastMessageId(sql::Connection& connection) {
    return connection.integer("SELECT max(id) FROM messages");
}

protocol::MessagePage messages(sql::Connection& connection, const QString& conversation,
                               const Stretch& stretch) {
    protocol::MessagePage page;
    qsizetype size = 0;
    const auto read = [&](const sql::Row& row) {
        page.more = page.messages.size() >= stretch.limit || size > pageTextLimit;
        if (page.more)
            return false;
        page.messages.append({.id = row.integer(0),
                              .conversation = conversation,
                              .role = json::enumNamed<Role>(row.text(1)).value_or(Role::Notice),
                              .text = row.text(5),
                              .state = stateIn(row, 2),
                              .detail = row.text(4),
                              .createdAt = row.integer(3),
                              .bookmarked = row.integer(6) != 0});
        size += page.messages.last().text.size() + page.messages.last().detail.size();
        return true;
    };
    connection.visit(stretch.forwards ? "SELECT id, role, state, created_at, detail, text, id IN bookmarks"
                                        " FROM messages WHERE conversation = ? AND id > ? ORDER BY id"
                                      : "SELECT id, role, state, created_at, detail, text, id IN bookmarks"
                                        " FROM messages WHERE conversation = ? AND id < ? ORDER BY id DESC",
                     {conversation, stretch.from}, read);
    if (page.messages.isEmpty())
        return page;
    if (!stretch.forwards)
        std::ranges::reverse(page.messages);
    const auto held =
        attachments::held(connection, conversation, page.messages.first().id, page.messages.last().id);
    for (auto& message : page.messages)
        message.attachments = held.value(message.id);
    return page;
}

void save(sql::Connection& connection, const Message& message) {
    upsert(connection, message, message.text);
    connection.execute("DELETE FROM message_pieces WHERE message = ?", {message.id});
    attachments::hold(connection, message.conversation, message.id, message.attachments);
}

void savePiece(sql::Connection& connection, const Message& message, qint64 start) {
    if (start == 0) {
        upsert(connection, message, {});
        connection.execute("DELETE FROM message_pieces WHERE message = ?", {message.id});
    }
    connection.execute("REPLACE INTO message_pieces VALUES (?, ?, ?)", {message.id, start, message.text});
}

void markInterrupted(sql::Connection& connection) {
    // A clean start writes nothing, so it works on a full disk.
    if (connection.integer("SELECT count(*) FROM conversations WHERE state IN ('working', 'waiting')") == 0)
        return;
    const auto cause = u"Cere ended during this turn. Nothing was sent again; send a message to go on."_s;
    connection.transact([&] {
        connection.execute(
            "INSERT INTO messages (conversation, role, state, created_at, detail, text)"
            " SELECT id, 'assistant', 'working', updated_at, '', '' FROM conversations"
            " WHERE state IN ('working', 'waiting') AND id NOT IN"
            " (SELECT conversation FROM messages WHERE state = 'working' AND role = 'assistant')");
        connection.execute(
            "UPDATE messages SET state = 'interrupted', detail = iif(role = 'assistant', ?, ''),"
            " text = coalesce((SELECT group_concat(text, '') FROM"
            " (SELECT text FROM message_pieces WHERE message = messages.id ORDER BY start)), '')"
            " WHERE state = 'working'",
            {cause});
        connection.execute("DELETE FROM message_pieces");
        connection.execute("UPDATE conversations SET state = 'interrupted', unread = 1 WHERE state IN "
                           "('working', 'waiting')");
    });
}

} // namespace cere::tables
