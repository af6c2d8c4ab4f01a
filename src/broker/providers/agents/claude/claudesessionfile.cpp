#include "broker/providers/agents/claude/claudesessionfile.h"

#include "base/text.h"
#include "broker/providers/agents/claude/claudetools.h"

#include <QRegularExpression>

#include <sys/stat.h>

namespace cere::claude {
namespace {

using protocol::Role;

constexpr qint64 skimmedHead = qint64{8} * 1024 * 1024;
constexpr qint64 skimmedTail = qint64{32} * 1024;
constexpr qint64 fileLimit = qint64{2} * 1024 * 1024 * 1024;
constexpr qsizetype outputLimit = 8192;

QJsonObject rowIn(const QByteArray& line) {
    return QJsonDocument::fromJson(line).object();
}

/// What the user typed. Empty for the rows that Claude Code writes in the user's name.
QString typedIn(const QJsonObject& row) {
    if (row["type"_L1] != "user"_L1 || row["isMeta"_L1].toBool() || row["isSidechain"_L1].toBool() ||
        row["isCompactSummary"_L1].toBool())
        return {};
    const auto content = row["message"_L1]["content"_L1];
    QStringList parts{content.toString()};
    for (const QJsonValue block : content.toArray())
        parts.append(block["type"_L1] == "image"_L1 ? u"[image]"_s : block["text"_L1].toString());
    static const QRegularExpression own{
        uR"(^\s*(<(command-|local-command-|system-reminder|task-notification|ide_|bash-std)|\[Request interrupted|$))"_s};
    parts.removeIf([](const QString& part) { return part.contains(own); });
    return parts.join("\n\n"_L1);
}

/// A title that the user gave beats one that a model did. Claude Code repeats both near the file's end.
QString titleIn(const QByteArray& tail) {
    for (const auto* field : {"customTitle", "aiTitle"}) {
        const auto at = tail.lastIndexOf('"' + QByteArray{field} + "\":");
        if (at < 0)
            continue;
        const auto start = tail.lastIndexOf('\n', at) + 1;
        const auto line = tail.mid(start, tail.indexOf('\n', at) - start);
        if (auto title = rowIn(line).value(QLatin1StringView{field}).toString(); !title.isEmpty())
            return title;
    }
    return {};
}

struct Entry {
    QString parent;
    QList<protocol::Message> messages;
    bool isReply = false;
};

/// A tool's message holds the id of its use in `conversation`, until its result has been found.
QList<protocol::Message> messagesIn(const QJsonObject& row, const QString& project) {
    QList<protocol::Message> messages{{.role = Role::User, .text = typedIn(row)}};
    const bool isReply = row["type"_L1] == "assistant"_L1 && !row["isApiErrorMessage"_L1].toBool();
    for (const QJsonValue block : isReply ? row["message"_L1]["content"_L1].toArray() : QJsonArray{}) {
        if (block["type"_L1] == "tool_use"_L1)
            messages.append(
                {.conversation = block["id"_L1].toString(),
                 .role = Role::Tool,
                 .text = toolSummary(block["name"_L1].toString(), block["input"_L1].toObject(), project)});
        else
            messages.append({.role = Role::Assistant, .text = block["text"_L1].toString()});
    }
    messages.removeIf([](const protocol::Message& message) { return message.text.isEmpty(); });
    for (auto& message : messages)
        message.createdAt =
            QDateTime::fromString(row["timestamp"_L1].toString(), Qt::ISODateWithMs).toMSecsSinceEpoch();
    return messages;
}

/// By the ids of their calls.
QHash<QString, protocol::Message> toolResultsIn(const QJsonObject& row) {
    QHash<QString, protocol::Message> results;
    for (const QJsonValue block : row["message"_L1]["content"_L1].toArray()) {
        if (block["type"_L1] != "tool_result"_L1)
            continue;
        results.insert(
            block["tool_use_id"_L1].toString(),
            {.state = block["is_error"_L1].toBool() ? protocol::State::Failed : protocol::State::Completed,
             .detail = text::abridged(resultText(block["content"_L1]), outputLimit)});
    }
    return results;
}

} // namespace

qint64 modifiedAt(const QFileInfo& file) {
    struct stat facts{};
    // QFileInfo goes through local time, which costs more than reading the file.
    return ::stat(QFile::encodeName(file.filePath()).constData(), &facts) == 0
               ? (facts.st_mtim.tv_sec * 1000) + (facts.st_mtim.tv_nsec / 1'000'000)
               : 0;
}

std::optional<protocol::PastConversation> skimSession(const QString& path) {
    QFile file{path};
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    protocol::PastConversation summary{.id = QFileInfo{path}.completeBaseName()};
    while (summary.title.isEmpty() && !file.atEnd() && file.pos() < skimmedHead) {
        const auto line = file.readLine();
        const auto row = line.contains(R"("user")") ? rowIn(line) : QJsonObject{};
        summary.title = typedIn(row).left(400);
        summary.project = row["cwd"_L1].toString();
    }
    if (summary.title.isEmpty())
        return std::nullopt;
    file.seek(std::max(qint64{0}, file.size() - skimmedTail));
    if (const auto title = titleIn(file.readAll()); !title.isEmpty())
        summary.title = title;
    return summary;
}

Result<Session> readSession(const QString& path) {
    QFile file{path};
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::Unavailable, u"%1 cannot be read: %2."_s.arg(path, file.errorString()));
    if (file.size() > fileLimit)
        return fail(ErrorCode::InvalidParams, u"%1 is larger than 2 GiB."_s.arg(path));
    const auto summary = skimSession(path);
    if (!summary)
        return fail(ErrorCode::NotFound, u"%1 holds no message of yours."_s.arg(path));

    QHash<QString, Entry> entries;
    QHash<QString, protocol::Message> results;
    QString last;
    while (!file.atEnd()) {
        const auto row = rowIn(file.readLine());
        const auto id = row["uuid"_L1].toString();
        if (id.isEmpty() || row["isSidechain"_L1].toBool())
            continue;
        // A compaction starts a new chain, and names the old one's end as its logical parent.
        entries.insert(id, {.parent = row["parentUuid"_L1].toString(row["logicalParentUuid"_L1].toString()),
                            .messages = messagesIn(row, summary->project),
                            .isReply = row["type"_L1] == "assistant"_L1});
        if (row["type"_L1] == "user"_L1 || row["type"_L1] == "assistant"_L1)
            last = id;
        results.insert(toolResultsIn(row));
    }

    Session session{.summary = *summary};
    while (entries.contains(last)) {
        const auto entry = entries.take(last);
        if (entry.isReply && session.lastReply.isEmpty())
            session.lastReply = last;
        for (auto message : entry.messages | std::views::reverse) {
            if (message.role == Role::Tool) {
                const auto result = results.value(std::exchange(message.conversation, {}),
                                                  {.state = protocol::State::Interrupted});
                message.state = result.state;
                message.detail = result.detail;
            }
            session.messages.prepend(message);
        }
        last = entry.parent;
    }
    return session;
}

} // namespace cere::claude
