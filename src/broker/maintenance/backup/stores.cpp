#include "broker/maintenance/backup/stores.h"

#include "base/daemon.h"
#include "base/paths.h"
#include "broker/memory/store/erasures.h"
#include "broker/storage/profiles.h"
#include "broker/storage/schema.h"

#include <sqlite3.h>

namespace cere::maintenance {
namespace {

constexpr std::array noteTables{"notes"_L1, "capsules"_L1};
constexpr std::array chatTables{"conversations"_L1, "messages"_L1,  "message_pieces"_L1, "rounds"_L1,
                                "drafts"_L1,        "folders"_L1,   "bookmarks"_L1,      "attachments"_L1,
                                "search"_L1,        "unindexed"_L1, "purges_due"_L1,     "checks"_L1};
/// Authority and pending work, which a restore takes from neither side.
constexpr std::array droppedTables{"grants"_L1, "guest_projects"_L1, "queued"_L1, "actions"_L1,
                                   "deleted_conversations"_L1};

using Handle = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;

Handle openRaw(const QString& path, int flags) {
    sqlite3* handle = nullptr;
    sqlite3_open_v2(QFile::encodeName(path).constData(), &handle, flags, nullptr);
    sqlite3_busy_timeout(handle, 10'000);
    return {handle, sqlite3_close};
}

bool isAmong(std::span<const QLatin1StringView> tables, const QString& table) {
    return std::ranges::find(tables, table) != tables.end();
}

QStringList uncarriedTables(sql::Connection& connection) {
    auto tables = memory::texts(connection, "SELECT name FROM pragma_table_list WHERE schema = 'main' AND "
                                            "type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'");
    tables.removeIf(
        [](const QString& name) { return isAmong(noteTables, name) || isAmong(chatTables, name); });
    return tables;
}

QString identifier(QString name) {
    return u'"' + name.replace(u'"', "\"\""_L1) + u'"';
}

void runScript(sql::Connection& connection, const QString& script) {
    connection.executeScript(script.toUtf8().constData());
}

void copyTable(sql::Connection& connection, const QString& table) {
    runScript(connection, u"INSERT INTO main.%1 SELECT * FROM other.%1"_s.arg(identifier(table)));
}

void dropOrphans(sql::Connection& connection, const QString& table) {
    const auto links = connection.select(
        R"(SELECT "from", "table" FROM pragma_foreign_key_list(?) WHERE "table" IN ('conversations', 'messages'))",
        {table}, [](const sql::Row& row) { return std::pair{row.text(0), row.text(1)}; });
    for (const auto& [column, parent] : links) {
        runScript(connection,
                  u"DELETE FROM main.%1 WHERE %2 NOT NULL AND %2 NOT IN (SELECT id FROM main.%3)"_s.arg(
                      identifier(table), identifier(column), parent));
    }
}

Result<void> withDatabase(const QString& path, const sql::Schema& schema, const Job& job) {
    const auto database = sql::Database::open(path, schema);
    return database ? (*database)->runNow(job) : fail(database.error());
}

} // namespace

QString statePath(const QDir& profile) {
    return profile.filePath(u"cere.sqlite"_s);
}

QString memoryPath(const QDir& profile) {
    return profile.filePath(u"memory/memory.sqlite"_s);
}

QString registryPath(const QDir& profile) {
    return profile.filePath(u"memory-erasures.jsonl"_s);
}

Result<void> withState(const QDir& profile, const Job& job) {
    return withDatabase(statePath(profile), stateSchema(), job);
}

Result<void> withMemory(const QDir& profile, const Job& job) {
    if (!QFile::exists(memoryPath(profile)))
        return {};
    return withDatabase(memoryPath(profile),
                        {.applicationId = memory::applicationId, .migrations = memory::migrations()}, job);
}

Result<void> withErasures(const QDir& profile, const QDir& state,
                          const std::function<Result<void>(sql::Connection&, const memory::Registry&)>& job) {
    // Replaying writes to the registry, so it gets a copy.
    const auto copy = registryPath(profile);
    const memory::Registry registry{copy};
    QFile::remove(copy);
    if (QFile original{registryPath(state)}; original.exists() && !original.copy(copy))
        return fail(ErrorCode::Storage, u"Cere could not write %1: %2."_s.arg(copy, original.errorString()));
    Result<void> done;
    const auto ran = withMemory(profile, [&](sql::Connection& db) {
        done = memory::replay(db, registry);
        if (done)
            done = job(db, registry);
        if (done)
            done = memory::purge(db, registry, memory::pendingPurge(db).through);
    });
    registry.setPurgeDue(false);
    QFile::remove(copy);
    return ran ? done : ran;
}

Result<void> snapshot(const QString& from, const QString& to, const OnProgress& onProgress) {
    constexpr int pagesPerStep = 2048;
    QDir{}.mkpath(QFileInfo{to}.path());
    const auto source = openRaw(from, SQLITE_OPEN_READONLY);
    const auto target = openRaw(to, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    sqlite3_exec(target.get(), "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", nullptr, nullptr,
                 nullptr);
    // One read transaction for all the steps, or each of the broker's writes would start the copy again.
    int code =
        sqlite3_exec(source.get(), "BEGIN; SELECT count(*) FROM sqlite_schema", nullptr, nullptr, nullptr);
    auto* copy =
        code == SQLITE_OK ? sqlite3_backup_init(target.get(), "main", source.get(), "main") : nullptr;
    while (copy != nullptr && (code = sqlite3_backup_step(copy, pagesPerStep)) == SQLITE_OK) {
        const qint64 left = sqlite3_backup_remaining(copy);
        onProgress(u"Copying"_s, static_cast<int>(100 - (100 * left / sqlite3_backup_pagecount(copy))));
    }
    sqlite3_backup_finish(copy);
    if (code == SQLITE_DONE)
        return {};
    const auto cause = code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_IOERR_WRITE
                           ? u"the disk is full, or refuses to write"_s
                           : QString::fromUtf8(sqlite3_errstr(code));
    return fail(ErrorCode::Storage, u"Cere could not copy %1: %2."_s.arg(from, cause));
}

QStringList peek(const QString& path, const char* sql) {
    QStringList found;
    const auto collect = [](void* list, int, char** values, char**) {
        static_cast<QStringList*>(list)->append(QString::fromUtf8(*values));
        return 0;
    };
    sqlite3_exec(openRaw(path, SQLITE_OPEN_READONLY).get(), sql, collect, &found, nullptr);
    return found;
}

void keepOnlyCarried(sql::Connection& connection) {
    connection.transact([&] {
        connection.execute("PRAGMA defer_foreign_keys = ON");
        for (const auto& table : uncarriedTables(connection))
            runScript(connection, u"DELETE FROM "_s + identifier(table));
        // Those of queued messages, and any whose id is no file's name.
        connection.execute("DELETE FROM attachments WHERE holder < 0 OR instr(id, '/')");
    });
}

Result<void> dropConversations(const QDir& profile, bool keepsNotes) {
    const auto earlier = profile.filePath(u"earlier.sqlite"_s);
    QDir{profile.filePath(u"attachments"_s)}.removeRecursively();
    if (const auto moved = profiles::move(statePath(profile), earlier); !moved)
        return moved;
    const auto done = withState(profile, [&](sql::Connection& connection) {
        if (!keepsNotes)
            return;
        connection.execute("ATTACH ? AS other", {earlier});
        for (const auto table : noteTables)
            copyTable(connection, table);
    });
    QFile::remove(earlier);
    return done;
}

void takeLocalTables(sql::Connection& connection, const QDir& state) {
    connection.execute("PRAGMA foreign_keys = OFF");
    connection.execute("ATTACH ? AS other", {statePath(state)});
    for (const auto& table : uncarriedTables(connection)) {
        if (isAmong(droppedTables, table))
            continue;
        copyTable(connection, table);
        dropOrphans(connection, table);
    }
    connection.execute("DETACH other");
}

Result<QDir> claimScratch(const QDir& state) {
    const auto made = paths::makePrivateDirectory(state.path());
    const auto locked = made ? lockForLife(profiles::scratchLock(state.path())) : fail(made.error());
    if (!locked)
        return fail(locked.error());
    if (!*locked)
        return fail(ErrorCode::Conflict, u"Another backup or restore is running. Wait for it to end."_s);
    QDir scratch{profiles::scratchFolder(state.path())};
    scratch.removeRecursively();
    const auto ready = paths::makePrivateDirectory(scratch.path());
    return ready ? Result<QDir>{scratch} : fail(ready.error());
}

} // namespace cere::maintenance
