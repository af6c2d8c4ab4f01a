#include "broker/maintenance/backup/restore.h"

#include "broker/maintenance/backup/container.h"
#include "broker/maintenance/backup/stores.h"
#include "broker/storage/profiles.h"
#include "protocol/permissionsettings.h"

#include <QScopeGuard>

namespace cere::maintenance {
namespace {

/// Whether something has been forgotten that the backup may still hold. The registry has ids and no text, so
/// nobody can tell where in a conversation or a note that text stands.
Result<bool> predatesForgetting(const QDir& state, const Manifest& manifest) {
    const auto entries = memory::Registry{registryPath(state)}.read();
    if (!entries)
        return fail(entries.error());
    const QSet<QString> known{manifest.erasures.begin(), manifest.erasures.end()};
    return std::ranges::any_of(
        *entries, [&](const auto& entry) { return !entry.expired && !known.contains(entry.erasure); });
}

QString reviewOf(const Container& backup, bool omits) {
    return backup.checksum() + (omits ? "-omitting"_L1 : ""_L1);
}

QString changeLine(const QString& what, const QString& path, const char* count, qint64 after) {
    return u"%1: %2 now, %3 afterwards"_s.arg(what, peek(path, count).value(0, u"0"_s),
                                              QString::number(after));
}

bool isDamage(const Error& error, const QDir& state) {
    return error.message.startsWith(sql::damagedFile(statePath(state), u"\n"_s).message.section(u'\n', 0, 0));
}

/// What the present memory has sent to Qdrant and Neo4j must still be found there, and removed.
Result<void> retireProjections(const QDir& staged, const QDir& state) {
    const auto rows =
        peek(memoryPath(state), "SELECT json_array(generation, backend, address) FROM projections");
    if (QFile store{memoryPath(staged)};
        !rows.isEmpty() && staged.mkpath(u"memory"_s) && !store.open(QIODevice::Append))
        return fail(ErrorCode::Storage,
                    u"Cere could not write %1: %2."_s.arg(store.fileName(), store.errorString()));
    return withMemory(staged, [&](sql::Connection& db) {
        db.execute("DELETE FROM projections");
        for (const auto& row : rows)
            db.execute("INSERT INTO projections VALUES (?1 ->> 0, ?1 ->> 1, ?1 ->> 2, 0, 0, 0, 1)", {row});
    });
}

/// Gives whether this computer's settings could be read.
Result<bool> adapt(const QDir& staged, const QDir& state) {
    const auto present = withState(state, [](sql::Connection&) {});
    if (!present && !isDamage(present.error(), state))
        return fail(present.error());
    auto done = withErasures(staged, state, [](auto&, const auto&) { return Result<void>{}; });
    if (done)
        done = retireProjections(staged, state);
    if (!done)
        return fail(done.error());
    done = withState(staged, [&](sql::Connection& connection) {
        if (present)
            takeLocalTables(connection, state);
        connection.execute("REPLACE INTO settings VALUES (?, 'true')",
                           {QString::fromLatin1(settings::assistPaused.spec.key)});
    });
    return done ? Result<bool>{present.has_value()} : fail(done.error());
}

QString newKeptName(const QDir& state) {
    const auto now = QDateTime::currentDateTime().toString(u"yyyy-MM-dd-HHmmss"_s);
    auto name = now;
    for (int number = 2; profiles::kept(state.path()).contains(name); ++number)
        name = u"%1-%2"_s.arg(now).arg(number);
    return name;
}

} // namespace

Result<QJsonValue> previewRestore(const QDir& state, const QString& file) {
    const auto backup = Container::open(file);
    const auto omits = backup ? predatesForgetting(state, backup->manifest()) : fail(backup.error());
    if (!omits)
        return fail(omits.error());
    const auto& manifest = backup->manifest();
    const qint64 share = *omits ? 0 : 1;
    const auto path = statePath(state);
    QStringList lines{
        u"This backup is from %1."_s.arg(
            QDateTime::fromMSecsSinceEpoch(manifest.createdAt).toString(u"d MMMM yyyy, HH:mm"_s)),
        changeLine(u"Conversations"_s, path, "SELECT count(*) FROM conversations",
                   share * manifest.conversations),
        changeLine(u"Notes and tasks"_s, path, "SELECT count(*) FROM notes", share * manifest.notes),
        changeLine(u"Capsules"_s, path, "SELECT count(DISTINCT project) FROM capsules",
                   share * manifest.capsules),
        changeLine(u"Memory records"_s, memoryPath(state), "SELECT count(*) FROM observations",
                   manifest.memories) +
            (*omits ? ", less those forgotten"_L1 : ""_L1)};
    if (*omits) {
        lines.append(u"You have had Cere forget something since. So that it cannot come back, the backup's "
                     "conversations, drafts, attachments, notes and capsules are left out."_s);
    }
    lines.append(
        u"Settings, keys, voices, scripts and timers stay as they are. Running work is stopped, grants "
        "end, and tools are paused. The present profile is kept."_s);
    return QJsonObject{{"review", reviewOf(*backup, *omits)},
                       {"omitsContent", *omits},
                       {"conversations", share * manifest.conversations},
                       {"summary", lines.join(u'\n')}};
}

Result<QJsonValue> restoreBackup(const QDir& state, const QString& file, const QString& reviewed,
                                 const std::function<Result<void>()>& takeOver,
                                 const OnProgress& onProgress) {
    const auto backup = Container::open(file);
    auto staged = backup ? claimScratch(state) : fail(backup.error());
    if (!staged)
        return fail(staged.error());
    const QScopeGuard tidy{[&] { staged->removeRecursively(); }};
    auto done = backup->unpack(*staged, onProgress);
    if (done)
        done = withState(*staged, keepOnlyCarried);
    if (done)
        done = withMemory(*staged, [](sql::Connection&) {});
    if (done) {
        onProgress(u"Restarting"_s, 100);
        done = takeOver();
    }
    const auto omits = done ? predatesForgetting(state, backup->manifest()) : fail(done.error());
    if (!omits)
        return fail(omits.error());
    if (!reviewed.isEmpty() && reviewed != reviewOf(*backup, *omits)) {
        return fail(
            ErrorCode::Conflict,
            u"The backup, or what it would restore, has changed since the preview. Preview it again."_s);
    }
    if (*omits)
        done = dropConversations(*staged, false);
    const auto keptSettings = done ? adapt(*staged, state) : fail(done.error());
    if (!keptSettings)
        return fail(keptSettings.error());
    const auto name = newKeptName(state);
    if (const auto swapped = profiles::swapIn(state.path(), staged->path(), name); !swapped)
        return fail(swapped.error());

    auto summary =
        u"Restored. The earlier profile is kept as %1. Tools are paused until you turn off “%2” in "
        "Settings."_s.arg(name, QString::fromUtf8(settings::assistPaused.spec.label));
    if (*omits)
        summary += " Conversations, notes and capsules were left out, because of a later forgetting."_L1;
    if (!*keptSettings)
        summary += " Its database was damaged, so settings are back at their defaults."_L1;
    return QJsonObject{{"kept", name}, {"omitsContent", *omits}, {"summary", summary}};
}

} // namespace cere::maintenance
