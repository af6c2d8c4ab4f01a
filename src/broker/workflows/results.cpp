#include "broker/workflows/results.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/transcripts.h"
#include "broker/planner/routines.h"
#include "broker/storage/attempt.h"
#include "protocol/citations.h"

#include <QDeadlineTimer>
#include <QDirIterator>

namespace cere::workflows {
namespace {

using protocol::CheckRun;
using protocol::Message;
using protocol::Role;
using protocol::TurnResult;
using protocol::Verification;

constexpr qsizetype listLimit = 100;

struct WrittenFiles {
    QStringList paths;
    qint64 latest = 0;
    bool more = false;
};

/// Goes by the files' times alone, so nothing of the project is run. Shallow folders come first.
WrittenFiles writtenSince(const QString& project, qint64 time) {
    static const QStringList skipped{"node_modules", "__pycache__", "target", "build", "venv"};
    WrittenFiles found;
    const QDeadlineTimer deadline{2s};
    auto folders = project.isEmpty() ? QStringList{} : QStringList{project};
    while (!folders.isEmpty() && !deadline.hasExpired()) {
        QDirIterator entries{folders.takeFirst(),
                             QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot | QDir::NoSymLinks};
        while (entries.hasNext()) {
            const auto entry = entries.nextFileInfo();
            const auto written = entry.isFile() ? entry.lastModified().toMSecsSinceEpoch() : 0;
            if (entry.isDir() && !entry.isHidden() && !skipped.contains(entry.fileName()))
                folders.append(entry.filePath());
            if (written >= time)
                found.paths.append(QDir{project}.relativeFilePath(entry.filePath()));
            found.latest = std::max(found.latest, written);
        }
    }
    found.more = !folders.isEmpty() || found.paths.size() > listLimit;
    found.paths = found.paths.mid(0, listLimit);
    found.paths.sort();
    return found;
}

Verification verificationOf(const QList<CheckRun>& checks, qint64 latestWrite) {
    if (checks.isEmpty())
        return Verification::Unverified;
    if (std::ranges::any_of(checks, [](const CheckRun& run) { return run.exitCode != 0; }))
        return Verification::Failed;
    const auto last = std::ranges::max(checks, {}, &CheckRun::endedAt);
    return latestWrite > last.endedAt ? Verification::Outdated : Verification::Passed;
}

QList<Message> evidenceIn(const QList<Message>& turn) {
    QList<Message> evidence;
    for (auto message = turn.crbegin(); message != turn.crend() && evidence.size() < listLimit; ++message) {
        const bool isLastReply = message->role == Role::Assistant &&
                                 std::ranges::count(evidence, Role::Assistant, &Message::role) == 0;
        if (message->role != Role::Tool && !isLastReply)
            continue;
        evidence.prepend(*message);
        evidence.first().text = text::elided(citations::hidden(message->text).simplified(), 200);
        evidence.first().detail.clear();
    }
    return evidence;
}

protocol::ExactPreview previewOf(const desktop::ScriptSnapshot& script) {
    return planner::exactPreview(text::revealHidden(desktop::describeRun(script)), script.fingerprint);
}

} // namespace

/// From the user's last message on.
Task<Result<QList<Message>>> Results::latestTurn(QString conversation) {
    QList<Message> turn;
    for (std::optional<qint64> before;; before = turn.first().id) {
        auto page = co_await m_records.transcripts.page(conversation, before, 200);
        if (!page)
            co_return fail(page.error());
        while (!page->messages.isEmpty()) {
            turn.prepend(page->messages.takeLast());
            if (turn.first().role == Role::User)
                co_return turn;
        }
        if (!page->more || turn.isEmpty())
            co_return fail(ErrorCode::NotFound, u"This conversation has had no turn yet."_s);
    }
}

Task<Result<TurnResult>> Results::get(protocol::ConversationRef ref) {
    const auto record = m_records.conversations.find(ref.conversation);
    if (!record)
        co_return fail(record.error());
    const auto turn = co_await latestTurn(record->summary.id);
    if (!turn)
        co_return fail(turn.error());
    const auto& asked = turn->first();
    const auto files =
        co_await offThread(std::bind_front(writtenSince, record->summary.project, asked.createdAt));
    const auto checks = co_await attempt<QList<CheckRun>>(m_database, [id = asked.id](
                                                                          sql::Connection& connection) {
        return connection.select(
            "SELECT * FROM checks WHERE turn = ? ORDER BY ended_at", {id}, [](const sql::Row& row) {
                return CheckRun{.script = row.text(1), .exitCode = row.integer(2), .endedAt = row.integer(3)};
            });
    });
    if (!checks)
        co_return fail(checks.error());
    co_return TurnResult{.project = record->summary.project,
                         .turn = asked.id,
                         .state = record->summary.state,
                         .verification = verificationOf(*checks, files.latest),
                         .checks = *checks,
                         .files = files.paths,
                         .moreFiles = files.more,
                         .evidence = evidenceIn(*turn)};
}

Task<Result<desktop::ScriptSnapshot>> Results::scriptFor(protocol::CheckOrder order) {
    const auto record = m_records.conversations.find(order.conversation);
    if (!record)
        co_return fail(record.error());
    const auto& conversation = record->summary;
    if (conversation.project.isEmpty() || conversation.temporary)
        co_return fail(ErrorCode::InvalidParams, u"A check needs a saved conversation in a project."_s);
    if (protocol::isBusy(conversation.state))
        co_return fail(ErrorCode::Conflict, u"Wait for the turn to end before checking it."_s);
    const auto script = co_await m_scripts.find(order.script, conversation.project);
    if (script && script->folder != conversation.project) {
        co_return fail(
            ErrorCode::InvalidParams,
            u"“%1” always runs in %2, so it cannot check this project."_s.arg(order.script, script->folder));
    }
    co_return script;
}

Task<Result<protocol::ExactPreview>> Results::preview(protocol::CheckOrder order) {
    const auto script = co_await scriptFor(order);
    co_return script ? Result<protocol::ExactPreview>{previewOf(*script)} : fail(script.error());
}

Task<Result<TurnResult>> Results::check(protocol::CheckOrder order) {
    const auto script = co_await scriptFor(order);
    const auto reviewed =
        script ? planner::checkReviewed(previewOf(*script), order.review) : fail(script.error());
    if (!reviewed)
        co_return fail(reviewed.error());
    const auto turn = co_await latestTurn(text::normalisedId(order.conversation));
    if (!turn)
        co_return fail(turn.error());
    const auto ended = co_await m_scripts.runToEnd(*script, {});
    if (!ended)
        co_return fail(ended.error());
    const CheckRun run{.script = script->script.definition.name.value,
                       .exitCode = ended->exitCode,
                       .endedAt = QDateTime::currentMSecsSinceEpoch()};
    const auto stored =
        co_await attempt<void>(m_database, [run, id = turn->first().id](sql::Connection& connection) {
            connection.execute("REPLACE INTO checks SELECT id, ?, ?, ? FROM messages WHERE id = ?",
                               {run.script, run.exitCode, run.endedAt, id});
            return Result<void>{};
        });
    if (!stored)
        co_return fail(stored.error());
    auto result = co_await get({.conversation = order.conversation});
    if (result)
        result->output = ended->output;
    co_return result;
}

} // namespace cere::workflows
