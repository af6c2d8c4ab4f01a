#include "broker/providers/agents/codex/codexitems.h"

#include "broker/providers/agents/diff.h"

namespace cere::codex {

QString changedFiles(const QJsonObject& item, const QString& project) {
    QStringList paths;
    for (const QJsonValue change : item["changes"_L1].toArray())
        paths.append(shortPath(change["path"_L1].toString(), project));
    return paths.join(", "_L1);
}

QString changesAsDiff(const QJsonObject& item, const QString& project) {
    QString diff;
    for (const QJsonValue change : item["changes"_L1].toArray()) {
        const auto path = shortPath(change["path"_L1].toString(), project);
        const auto kind = change["kind"_L1]["type"_L1].toString();
        const auto target = change["kind"_L1]["move_path"_L1].toString();
        const auto body = change["diff"_L1].toString();
        // For an added or deleted file, `diff` is its plain content.
        if (kind == "add"_L1)
            diff += diffHeading(path, u"new"_s) + diffLines({}, body);
        else if (kind == "delete"_L1)
            diff += diffHeading(path, u"deleted"_s) + diffLines(body, {});
        else
            diff += diffHeading(path,
                                target.isEmpty() ? QString{} : u"moved to "_s + shortPath(target, project)) +
                    body;
        if (!diff.endsWith(u'\n'))
            diff += u'\n';
    }
    return diff;
}

QString toolSummary(const QJsonObject& item, const QString& project) {
    const auto type = item["type"_L1].toString();
    if (type == "commandExecution"_L1)
        return item["command"_L1].toString();
    if (type == "fileChange"_L1)
        return u"Edit "_s + changedFiles(item, project);
    if (type == "mcpToolCall"_L1 && item["server"_L1] != "cere"_L1) // Cere's own tools report themselves.
        return u"%1: %2"_s.arg(item["server"_L1].toString(), item["tool"_L1].toString());
    if (type == "webSearch"_L1)
        return u"Search the web: "_s + item["query"_L1].toString();
    if (type == "imageView"_L1)
        return u"View "_s + shortPath(item["path"_L1].toString(), project);
    return {};
}

QString toolOutput(const QJsonObject& item, const QString& project) {
    if (item["type"_L1] == "fileChange"_L1)
        return changesAsDiff(item, project);
    auto output = item["aggregatedOutput"_L1].toString() + item["error"_L1]["message"_L1].toString();
    for (const QJsonValue part : item["result"_L1]["content"_L1].toArray())
        output += part["text"_L1].toString();
    return output;
}

protocol::State toolState(const QJsonObject& item) {
    if (item["status"_L1] == "declined"_L1)
        return protocol::State::Denied;
    const bool failed = item["status"_L1] == "failed"_L1 || item["exitCode"_L1].toInt() != 0;
    return failed ? protocol::State::Failed : protocol::State::Completed;
}

} // namespace cere::codex
