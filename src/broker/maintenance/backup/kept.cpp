#include "broker/maintenance/backup/kept.h"

#include "base/descriptor.h"
#include "broker/conversations/scrubbing.h"
#include "broker/conversations/tables.h"
#include "broker/maintenance/backup/stores.h"
#include "broker/memory/store/erasures.h"
#include "broker/storage/profiles.h"

#include <QDirIterator>

#include <fcntl.h>
#include <sys/file.h>

namespace cere::maintenance {
namespace {

/// Waits until no other process is changing kept profiles.
Descriptor lockKept(const QDir& state) {
    Descriptor folder{
        ::open(QFile::encodeName(profiles::keptFolder(state.path())).constData(), O_RDONLY | O_CLOEXEC)};
    ::flock(folder.get(), LOCK_EX);
    return folder;
}

void scrubKeptTitles(sql::Connection& chat, const QList<Scrub>& scrubs) {
    for (const auto& record : tables::conversations(chat)) {
        auto title = record.summary.title;
        for (const auto& each : scrubs)
            title = scrubbing::titleWithout(title, each.passage.simplified());
        if (title != record.summary.title)
            chat.execute("UPDATE conversations SET title = ? WHERE id = ?", {title, record.summary.id});
    }
}

Result<void> cleanChat(const QDir& profile, const QStringList& deleted, const QList<Scrub>& scrubs) {
    return withState(profile, [&](sql::Connection& chat) {
        for (const auto& id : deleted) {
            if (chat.integer("SELECT count(*) FROM conversations WHERE id = ?", {id}) != 0)
                tables::removeConversation(chat, id);
        }
        if (!scrubs.isEmpty()) {
            tables::markInterrupted(chat); // It joins the pieces of unfinished replies.
            chat.transact([&] {
                scrubKeptTitles(chat, scrubs);
                scrubbing::scrubRows(chat, scrubs);
            });
        }
        if (scrubbing::isPurgeDue(chat))
            scrubbing::purgeFiles(chat);
    });
}

Result<void> eraseFromMemory(sql::Connection& db, const memory::Registry& registry,
                             const QStringList& deleted, const QStringList& passages) {
    const auto erase = [&](const memory::Records& records, bool expired) {
        return records.observations.isEmpty() ? Result<QString>{}
                                              : memory::erase(db, registry, records, expired);
    };
    for (const auto& id : deleted) {
        db.execute("DELETE FROM supplies WHERE conversation = ?", {id});
        if (const auto erased = erase(memory::capturedFrom(db, {id}), true); !erased)
            return fail(erased.error());
    }
    const auto rows =
        memory::integers(db, "SELECT o.id FROM json_each(?) p, observations o WHERE instr(text, p.value)",
                         {memory::asJson(passages)});
    const auto records = memory::withDependants(db, {.observations = {rows.begin(), rows.end()}}, nullptr);
    const auto erased = records ? erase(*records, false) : fail(records.error());
    return erased ? Result<void>{} : fail(erased.error());
}

Result<void> cleanProfile(const QDir& profile, const QDir& state, const QStringList& deleted,
                          const QStringList& passages) {
    QList<Scrub> scrubs;
    for (const auto& passage : passages)
        scrubs.append({.passage = passage});
    if (!QFile::exists(memoryPath(profile)))
        return cleanChat(profile, deleted, scrubs);
    return withErasures(profile, state, [&](sql::Connection& db, const memory::Registry& registry) {
        if (const auto erased = eraseFromMemory(db, registry, deleted, passages); !erased)
            return erased;
        for (const auto& [project, evidence, message, text] : memory::pendingPurge(db).remnants) {
            if (message != 0)
                scrubs.prepend({.message = message, .passage = text});
            if (text.trimmed().size() >= memory::shortestCopy)
                scrubs.append({.passage = text.trimmed(), .project = project});
        }
        return cleanChat(profile, deleted, scrubs);
    });
}

} // namespace

Result<QDir> findKept(const QDir& state, const QString& name) {
    if (profiles::kept(state.path()).contains(name.trimmed()))
        return QDir{profiles::keptFolder(state.path()) + u'/' + name.trimmed()};
    return fail(ErrorCode::NotFound,
                u"No profile is kept as “%1”. `cere backup kept` lists them."_s.arg(name));
}

QJsonValue listKept(const QDir& state) {
    QJsonArray all;
    for (const auto& name : profiles::kept(state.path())) {
        const QDir profile{profiles::keptFolder(state.path()) + u'/' + name};
        qint64 size = 0;
        for (QDirIterator files{profile.path(), QDir::Files, QDirIterator::Subdirectories}; files.hasNext();)
            size += files.nextFileInfo().size();
        const auto count = peek(statePath(profile), "SELECT count(*) FROM conversations");
        const auto content = count.isEmpty() ? u"Unreadable"_s : u"Conversations: "_s + count.first();
        all.append(QJsonObject{{"name", name},
                               {"bytes", size},
                               {"summary", u"%1 · %2"_s.arg(content, QLocale::c().formattedDataSize(size))}});
    }
    return all;
}

Result<void> removeKept(const QDir& state, const QString& name) {
    const auto lock = lockKept(state);
    auto profile = findKept(state, name);
    if (!profile)
        return fail(profile.error());
    if (!profile->removeRecursively())
        return fail(ErrorCode::Storage, u"Cere could not remove all of %1."_s.arg(profile->path()));
    return {};
}

Result<void> cleanKept(const QDir& state, const QStringList& passages) {
    const auto lock = lockKept(state);
    const auto deleted = peek(statePath(state), "SELECT id FROM deleted_conversations");
    Result<void> outcome;
    for (const auto& name : profiles::kept(state.path())) {
        const QDir profile{profiles::keptFolder(state.path()) + u'/' + name};
        if (const auto cleaned = cleanProfile(profile, state, deleted, passages); !cleaned) {
            outcome = fail(ErrorCode::Storage,
                           u"The kept profile %1 may still hold the text. Remove it with "
                           "`cere backup remove %1 --yes`. %2"_s.arg(name, cleaned.error().message));
        }
    }
    return outcome;
}

} // namespace cere::maintenance
