#include "broker/maintenance/backup/backup.h"

#include "broker/conversations/scrubbing.h"
#include "broker/maintenance/backup/container.h"
#include "broker/maintenance/backup/stores.h"
#include "broker/memory/store/tables.h"
#include "broker/storage/schema.h"

#include <QScopeGuard>

#include <unistd.h>

namespace cere::maintenance {
namespace {

Result<void> checkDestination(const QDir& state, const QString& file) {
    const QFileInfo target{file};
    const auto refuse = [&](const QString& cause) {
        return fail(ErrorCode::InvalidParams, u"Cere cannot write %1: %2."_s.arg(file, cause));
    };
    if (!target.isAbsolute() || target.isDir())
        return refuse(u"give the whole path of a file"_s);
    if (!target.dir().exists())
        return refuse(u"its folder does not exist"_s);
    if ((target.dir().canonicalPath() + u'/').startsWith(state.canonicalPath() + u'/'))
        return refuse(u"a backup belongs outside Cere's own folder"_s);
    if (target.exists() && (!target.isFile() || (target.size() > 0 && !Container::open(file))))
        return refuse(u"it exists, and is not an earlier backup. Choose another name"_s);
    return {};
}

/// What memory captured from conversations, and the facts that rest on that alone.
void dropCaptured(sql::Connection& db) {
    db.executeScript(R"sql(
DELETE FROM observations WHERE episode IN (SELECT id FROM episodes WHERE conversation NOT NULL);
DELETE FROM episodes WHERE conversation NOT NULL;
DELETE FROM claims WHERE id NOT IN (SELECT claim FROM witnesses);
DELETE FROM entities WHERE id NOT IN (SELECT subject FROM claims UNION SELECT ifnull(object, 0) FROM claims);
DELETE FROM supplies;
)sql");
}

Result<void> copyMemory(const QDir& state, const QDir& profile, const QDir& copy, Manifest& manifest,
                        const OnProgress& onProgress) {
    if (!QFile::exists(memoryPath(profile))) {
        const auto entries = memory::Registry{registryPath(state)}.read();
        for (const auto& entry : entries.value_or(QList<memory::Registry::Entry>{}))
            manifest.erasures.append(entry.erasure);
        return {};
    }
    if (const auto copied = snapshot(memoryPath(profile), memoryPath(copy), onProgress); !copied)
        return copied;
    bool isForgetting = false;
    const auto done = withMemory(copy, [&](sql::Connection& db) {
        isForgetting = db.integer("SELECT count(*) FROM erasures WHERE NOT scrubbed") != 0;
        if (!manifest.includesConversations)
            dropCaptured(db);
        db.execute("DELETE FROM projections"); // They hold this computer's server addresses.
        if (!manifest.includesConversations ||
            db.integer("SELECT count(*) FROM erasures WHERE NOT purged") != 0)
            db.execute("VACUUM");
        manifest.erasures = memory::texts(db, "SELECT uuid FROM erasures WHERE NOT expired");
        manifest.memories = db.integer("SELECT count(*) FROM observations");
    });
    if (done && isForgetting) {
        return fail(ErrorCode::Conflict,
                    u"Something that you had Cere forget is still being purged. Try again "
                    "when `cere memory status` shows that it is done."_s);
    }
    return done;
}

Result<void> copyState(const QDir& profile, const QDir& copy, Manifest& manifest, QStringList& attachments,
                       const OnProgress& onProgress) {
    auto done = snapshot(statePath(profile), statePath(copy), onProgress);
    if (done)
        done = withState(copy, keepOnlyCarried);
    if (done && !manifest.includesConversations)
        done = dropConversations(copy, true);
    if (!done)
        return done;
    return withState(copy, [&](sql::Connection& connection) {
        if (scrubbing::isPurgeDue(connection))
            scrubbing::purgeFiles(connection);
        manifest.conversations = connection.integer("SELECT count(*) FROM conversations");
        manifest.notes = connection.integer("SELECT count(*) FROM notes");
        manifest.capsules = connection.integer("SELECT count(DISTINCT project) FROM capsules");
        attachments = memory::texts(connection, "SELECT id FROM attachments WHERE has_copy");
    });
}

/// Links are free, and hold the files if the broker deletes them meanwhile.
Result<QStringList> holdAttachments(const QDir& profile, const QDir& copy, const QStringList& ids) {
    const QSet<QString> wanted{ids.begin(), ids.end()};
    QStringList members;
    copy.mkdir(u"attachments"_s);
    for (const auto& name : QDir{profile.filePath(u"attachments"_s)}.entryList(QDir::Files)) {
        if (!wanted.contains(name.section(u'.', 0, 0)))
            continue;
        const QString member = "attachments/"_L1 + name;
        QFile original{profile.filePath(member)};
        const auto held = copy.filePath(member);
        if (::link(QFile::encodeName(original.fileName()).constData(), QFile::encodeName(held).constData()) ==
                0 ||
            original.copy(held))
            members.append(member);
        else if (original.exists())
            return fail(ErrorCode::Storage,
                        u"Cere could not write %1: %2."_s.arg(held, original.errorString()));
    }
    return members;
}

} // namespace

Result<QJsonValue> createBackup(const QDir& state, const QDir& profile, const QString& file,
                                bool includesConversations, const OnProgress& onProgress) {
    const auto allowed = checkDestination(state, file);
    auto copy = allowed ? claimScratch(state) : fail(allowed.error());
    if (!copy)
        return fail(copy.error());
    const QScopeGuard tidy{[&] { copy->removeRecursively(); }};

    Manifest manifest{.createdAt = QDateTime::currentMSecsSinceEpoch(),
                      .schema = std::ssize(stateSchema().migrations),
                      .memorySchema = std::ssize(memory::migrations()),
                      .includesConversations = includesConversations};
    QStringList attachments;
    // Memory goes first: a forgetting that it records as done is then done in the conversations too.
    auto done = copyMemory(state, profile, *copy, manifest, onProgress);
    if (done)
        done = copyState(profile, *copy, manifest, attachments, onProgress);
    auto members = done ? holdAttachments(profile, *copy, attachments) : fail(done.error());
    if (!members)
        return fail(members.error());
    for (const auto& database : {memoryPath(*copy), statePath(*copy)}) {
        if (QFile::exists(database))
            members->prepend(copy->relativeFilePath(database));
    }
    if (const auto packed = pack(*copy, *members, manifest, file, onProgress); !packed)
        return fail(packed.error());
    const auto size = QFileInfo{file}.size();
    return QJsonObject{{"file", file},
                       {"bytes", size},
                       {"conversations", manifest.conversations},
                       {"summary", u"Saved %1 (%2). It is not encrypted, so keep it private."_s.arg(
                                       file, QLocale::c().formattedDataSize(size))}};
}

} // namespace cere::maintenance
