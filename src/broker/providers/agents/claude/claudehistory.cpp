#include "broker/providers/agents/claude/claudehistory.h"

#include "base/paths.h"
#include "broker/providers/agents/claude/claudesessionfile.h"

#include <QDirIterator>
#include <QUuid>

namespace cere {
namespace {

QString configFolder() {
    const auto chosen = qEnvironmentVariable("CLAUDE_CONFIG_DIR");
    return chosen.isEmpty() ? paths::expandHome(u"~/.claude"_s) : chosen;
}

QFileInfoList projectFolders() {
    return QDir{configFolder() + "/projects"_L1}.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot,
                                                               QDir::Unsorted);
}

Result<QString> sessionFile(const QString& id) {
    // As a UUID, the id can be neither a path nor an option.
    const QString name = QUuid::fromString(id).toString(QUuid::WithoutBraces) + ".jsonl"_L1;
    for (const auto& folder : projectFolders()) {
        if (const QDir project{folder.filePath()}; project.exists(name))
            return project.filePath(name);
    }
    return fail(ErrorCode::NotFound,
                u"Claude Code has no such conversation. `cere history claude` lists them."_s);
}

/// Claude Code notes each running session in a file named after its process.
std::optional<qint64> processRunning(const QString& id) {
    for (QDirIterator notes{configFolder() + "/sessions"_L1, {u"*.json"_s}, QDir::Files}; notes.hasNext();) {
        QFile file{notes.next()};
        const auto note = file.open(QIODevice::ReadOnly)
                              ? json::parse(file.read(65'536)).value_or(QJsonValue{})
                              : QJsonValue{};
        // A note outlives a crash, and its number may since have gone to another program.
        QFile command{u"/proc/%1/cmdline"_s.arg(note["pid"_L1].toInteger())};
        if (note["sessionId"_L1] == id && command.open(QIODevice::ReadOnly) &&
            command.readAll().contains("claude"))
            return note["pid"_L1].toInteger();
    }
    return std::nullopt;
}

QList<protocol::PastConversation> newestSessions(qint64 limit) {
    std::multimap<qint64, QString, std::greater<>> newestFirst;
    for (const auto& folder : projectFolders()) {
        for (QDirIterator files{folder.filePath(), {u"*.jsonl"_s}, QDir::Files}; files.hasNext();) {
            const auto file = files.nextFileInfo();
            if (!QUuid::fromString(file.completeBaseName()).isNull())
                newestFirst.emplace(claude::modifiedAt(file), file.filePath());
        }
    }
    QList<protocol::PastConversation> listed;
    for (auto file = newestFirst.begin(); file != newestFirst.end() && listed.size() < limit; ++file) {
        if (auto summary = claude::skimSession(file->second)) {
            summary->updatedAt = file->first;
            listed.append(*summary);
        }
    }
    return listed;
}

} // namespace

Task<Result<QList<protocol::PastConversation>>> ClaudeHistory::list(qint64 limit) {
    co_return co_await offThread([limit] { return newestSessions(limit); });
}

Task<Result<PastTranscript>> ClaudeHistory::read(QString id) {
    co_return co_await offThread([id]() -> Result<PastTranscript> {
        const auto file = sessionFile(id);
        const auto session = file ? claude::readSession(*file) : fail(file.error());
        if (!session)
            return fail(session.error());
        const auto& summary = session->summary;
        if (const auto process = processRunning(summary.id))
            return fail(
                ErrorCode::Conflict,
                u"Claude Code is still running that conversation, as process %1. Exit it first."_s.arg(
                    *process));
        return PastTranscript{
            .summary = summary, .messages = session->messages, .memo = {{"session", summary.id}}};
    });
}

Task<Result<QJsonObject>> ClaudeHistory::fork(QJsonObject memo) {
    co_return co_await offThread([id = idIn(memo)]() -> Result<QJsonObject> {
        const auto file = sessionFile(id);
        const auto session = file ? claude::readSession(*file) : fail(file.error());
        if (!session)
            return fail(session.error());
        if (session->lastReply.isEmpty())
            return fail(ErrorCode::Conflict,
                        u"Claude Code has no reply in this conversation to fork from."_s);
        return QJsonObject{{"fork", QJsonObject{{"of", id}, {"at", session->lastReply}}}};
    });
}

} // namespace cere
