#include "broker/conversations/scrubber.h"

#include "base/paths.h"
#include "broker/conversations/attachmentfiles.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/drafts.h"
#include "broker/conversations/queues.h"
#include "broker/conversations/rounds.h"
#include "broker/conversations/scrubbing.h"
#include "broker/conversations/transcripts.h"
#include "broker/storage/profiles.h"
#include "protocol/maintenance.h"

namespace cere {
namespace {

QString forgotten() {
    return u"[forgotten]"_s;
}

/// The conversation and text of each message that is named.
QHash<qint64, protocol::Message> originsOf(sql::Connection& connection, const QList<Scrub>& scrubs) {
    QHash<qint64, protocol::Message> origins;
    for (const auto& each : scrubs) {
        connection.visit("SELECT conversation, text FROM messages WHERE id = ?", {each.message},
                         [&](const sql::Row& row) {
                             origins.insert(each.message, {.conversation = row.text(0), .text = row.text(1)});
                             return false;
                         });
    }
    return origins;
}

void scrubEverywhere(sql::Connection& connection, const QString& passage,
                     const std::optional<QString>& project) {
    const std::initializer_list<sql::Value> values{passage, forgotten()};
    connection.execute(
        "UPDATE messages SET text = replace(text, ?1, ?2), detail = replace(detail, ?1, ?2)"
        " WHERE conversation IN (SELECT id FROM conversations WHERE project = ifnull(?3, project))"
        " AND (instr(text, ?1) OR instr(detail, ?1))",
        {passage, forgotten(), project ? sql::Value{*project} : nullptr});
    connection.execute("UPDATE queued SET text = replace(text, ?1, ?2) WHERE instr(text, ?1)", values);
    connection.execute(
        "UPDATE drafts SET text = replace(text, ?1, ?2), revision = revision + 1 WHERE instr(text, ?1)",
        values);
    connection.execute("UPDATE drafts SET earlier = '[]' WHERE EXISTS"
                       " (SELECT 1 FROM json_each(earlier) WHERE instr(value, ?))",
                       {passage});
}

/// Carries deletions and forgettings over to the profiles that restores have kept.
Task<Result<QJsonValue>> cleanKeptProfiles(QList<Scrub> scrubs) {
    profiles::sweepScratch(paths::stateDirectory()); // A backup that was killed has left its copy there.
    if (profiles::kept(paths::stateDirectory()).isEmpty())
        co_return QJsonValue{};
    QJsonArray passages;
    for (const auto& each : std::as_const(scrubs)) {
        if (each.message == 0) // Elsewhere a message's id may be another message's.
            passages.append(each.passage);
    }
    co_return co_await maintenance::run(u"clean"_s, {{"passages", passages}});
}

} // namespace

namespace scrubbing {

bool isPurgeDue(sql::Connection& connection) {
    return connection.integer("SELECT count(*) FROM purges_due") != 0;
}

bool purgeFiles(sql::Connection& connection) {
    attachments::sweep(connection);
    connection.execute("INSERT INTO search (search) VALUES ('optimize')");
    connection.execute("VACUUM");
    if (connection.integer("PRAGMA wal_checkpoint(TRUNCATE)") != 0)
        return false;
    connection.execute("DELETE FROM purges_due");
    connection.execute("PRAGMA shrink_memory");
    return true;
}

QString titleWithout(QString title, const QString& passage) {
    constexpr qsizetype shortestTrace = 8;
    if (passage.isEmpty() || passage == forgotten())
        return title;
    title.replace(passage, forgotten());
    const auto whole = QStringView{title}.chopped(title.endsWith(u'…') ? 1 : 0);
    for (qsizetype start = 0; start + shortestTrace <= whole.size(); ++start) {
        if (passage.startsWith(whole.sliced(start)))
            return title.first(start) + forgotten();
    }
    return title;
}

void scrubRows(sql::Connection& connection, const QList<Scrub>& scrubs) {
    for (const auto& [message, passage, project] : scrubs) {
        if (message == 0)
            scrubEverywhere(connection, passage, project);
        else if (passage.isEmpty())
            connection.execute("UPDATE messages SET text = ?, detail = '' WHERE id = ?",
                               {forgotten(), message});
        else
            connection.execute(
                "UPDATE messages SET text = replace(text, ?1, ?2), detail = replace(detail, ?1, ?2)"
                " WHERE id = ?3",
                {passage, forgotten(), message});
    }
    connection.execute("REPLACE INTO purges_due VALUES (1)");
}

} // namespace scrubbing

Scrubber::Scrubber(sql::Database& database, const TurnRecords& records, Drafts& drafts, Queues& queues)
    : m_database(database), m_records(records), m_drafts(drafts), m_queues(queues) {
    const auto due = database.runNow([](sql::Connection& connection) {
        attachments::sweep(connection);
        return scrubbing::isPurgeDue(connection);
    });
    if (due.value_or(false))
        purge();
}

Task<Result<void>> Scrubber::scrub(QList<Scrub> scrubs) {
    // Replacing a part of the replacement would never end.
    scrubs.removeIf([](const Scrub& each) {
        return each.passage.isEmpty() ? each.message == 0 : forgotten().contains(each.passage);
    });
    if (scrubs.isEmpty())
        co_return {};
    if (const auto saved = co_await m_records.autosave.saveNow(); !saved)
        co_return saved;
    const auto origins = co_await m_database.run(
        [scrubs](sql::Connection& connection) { return originsOf(connection, scrubs); });
    if (!origins)
        co_return fail(origins.error());
    scrubTitles(scrubs, *origins);
    scrubMemory(scrubs);
    const auto stored = co_await m_records.autosave.saveNow(
        [scrubs](sql::Connection& connection) { scrubbing::scrubRows(connection, scrubs); });
    emit rewritten({});
    co_await cleanKeptProfiles(scrubs); // The purge that follows reports a profile that cannot be cleaned.
    co_return stored;
}

/// A title is the start of the first message, so it may hold the whole of a passage or only its beginning.
void Scrubber::scrubTitles(const QList<Scrub>& scrubs, const QHash<qint64, protocol::Message>& origins) {
    // Sorted out first, as forgetting a project names every one of its messages.
    QList<Scrub> anywhere;
    QHash<QString, QStringList> byConversation;
    for (const auto& [message, passage, project] : scrubs) {
        if (message == 0)
            anywhere.append(Scrub{.passage = passage.simplified(), .project = project});
        else if (const auto origin = origins.constFind(message); origin != origins.cend())
            byConversation[origin->conversation].append(
                (passage.isEmpty() ? origin->text : passage).simplified());
    }
    QHash<QString, QString> titles;
    m_records.conversations.visit([&](const protocol::Conversation& conversation) {
        auto title = conversation.title;
        for (const auto& each : std::as_const(anywhere)) {
            if (!each.project || *each.project == conversation.project)
                title = scrubbing::titleWithout(title, each.passage);
        }
        for (const auto& passage : byConversation.value(conversation.id))
            title = scrubbing::titleWithout(title, passage);
        if (title != conversation.title)
            titles.insert(conversation.id, title);
        return true;
    });
    for (auto entry = titles.cbegin(); entry != titles.cend(); ++entry)
        m_records.conversations.update(entry.key(),
                                       [&](ConversationRecord& record) { record.summary.title = *entry; });
}

void Scrubber::scrubMemory(const QList<Scrub>& scrubs) {
    for (const auto& each : scrubs) {
        if (each.message == 0) {
            m_drafts.scrub(each.passage, forgotten());
            m_queues.scrub(each.passage, forgotten());
        }
        m_records.transcripts.rewriteLive([&](protocol::Message& message) {
            if (each.message != 0 && each.message != message.id)
                return;
            const auto record = m_records.conversations.find(message.conversation);
            if (each.project && record && record->summary.project != *each.project)
                return;
            // Rounds repeat the words. Those of a temporary conversation are out of the database's reach.
            if (message.text.contains(each.passage) || message.detail.contains(each.passage))
                m_records.rounds.forget({.conversation = message.conversation});
            message.text =
                each.passage.isEmpty() ? forgotten() : message.text.replace(each.passage, forgotten());
            message.detail =
                each.passage.isEmpty() ? QString{} : message.detail.replace(each.passage, forgotten());
        });
    }
}

Task<Result<void>> Scrubber::purge(bool always) {
    // These go first: a kill then leaves the purge due, and the next start does both again.
    const auto kept = co_await cleanKeptProfiles({});
    const auto purged = co_await m_database.run([always](sql::Connection& connection) {
        if (always)
            connection.execute("REPLACE INTO purges_due VALUES (1)");
        return !scrubbing::isPurgeDue(connection) || scrubbing::purgeFiles(connection);
    });
    if (purged.value_or(false))
        co_return kept ? Result<void>{} : fail(kept.error());
    const auto cause = purged ? u"Another program is reading Cere's database."_s : purged.error().message;
    co_return fail(ErrorCode::Storage,
                   u"The text is deleted, but traces of it stay in Cere's files until its next start. "_s +
                       cause);
}

} // namespace cere
