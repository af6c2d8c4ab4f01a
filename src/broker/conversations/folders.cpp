#include "broker/conversations/folders.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::Folder;

QList<Folder> storedFolders(sql::Connection& connection) {
    return connection.select(
        "SELECT id, name FROM folders ORDER BY name COLLATE NOCASE", {},
        [](const sql::Row& row) { return Folder{.id = row.text(0), .name = row.text(1)}; });
}

} // namespace

Result<void> Folders::load() {
    const auto stored = m_database.runNow(&storedFolders);
    if (!stored)
        return fail(stored.error());
    m_all = *stored;
    return {};
}

Task<Result<void>> Folders::apply(std::function<void(sql::Connection&)> change) {
    const auto stored = co_await m_database.run([change](sql::Connection& connection) {
        change(connection);
        return storedFolders(connection);
    });
    if (!stored)
        co_return fail(stored.error());
    m_all = *stored;
    emit changed(m_all);
    co_return {};
}

Task<Result<Folder>> Folders::save(protocol::SaveFolderParams params) {
    auto folder = params.folder ? find(params.folder->value) : Folder{.id = text::newId()};
    if (!folder)
        co_return folder;
    folder->name = text::withoutControls(params.name.value).simplified();
    if (folder->name.isEmpty())
        co_return fail(ErrorCode::InvalidParams, u"A folder needs a name."_s);
    if (const auto other = find(folder->name); other && other->id != folder->id)
        co_return fail(ErrorCode::Conflict, u"There is already a folder “%1”."_s.arg(other->name));
    const auto stored = co_await apply([folder = *folder](sql::Connection& connection) {
        connection.execute("REPLACE INTO folders VALUES (?, ?)", {folder.id, folder.name});
    });
    co_return stored ? folder : fail(stored.error());
}

Task<Result<void>> Folders::remove(protocol::FolderRef ref) {
    const auto folder = find(ref.folder.value);
    if (!folder)
        co_return fail(folder.error());
    const auto id = folder->id;
    const auto removed = co_await apply([id](sql::Connection& connection) {
        connection.transact([&] {
            connection.execute("DELETE FROM folders WHERE id = ?", {id});
            connection.execute("UPDATE conversations SET folder = '' WHERE folder = ?", {id});
        });
    });
    if (!removed)
        co_return removed;
    QStringList filed;
    m_conversations.visit([&](const protocol::Conversation& conversation) {
        if (conversation.folder == id)
            filed.append(conversation.id);
        return true;
    });
    for (const auto& each : std::as_const(filed))
        m_conversations.update(each, [](ConversationRecord& record) { record.summary.folder.clear(); });
    co_return {};
}

void serve(rpc::Server& server, Folders& folders) {
    server.add(protocol::listFolders, std::bind_front(&Folders::all, &folders));
    server.add(protocol::saveFolder, std::bind_front(&Folders::save, &folders));
    server.add(protocol::deleteFolder, std::bind_front(&Folders::remove, &folders));
    server.forward(protocol::foldersChanged, &folders, &Folders::changed);
}

} // namespace cere
