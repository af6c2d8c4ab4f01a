#include "broker/providers/agents/claude/claudetools.h"

#include "broker/providers/agents/diff.h"

namespace cere::claude {
namespace {

using protocol::ApprovalKind;

constexpr qint64 comparedSizeLimit = qint64{1024} * 1024;

QString writeDiff(const QString& path, const QString& content, const QString& project) {
    const QFileInfo target{QDir{project}, path};
    const auto name = shortPath(path, project);
    if (!target.exists())
        return diffHeading(name, u"new"_s) + diffLines({}, content);
    QFile file{target.filePath()};
    if (target.isFile() && target.size() <= comparedSizeLimit && file.open(QIODevice::ReadOnly))
        return diffHeading(name) + diffLines(QString::fromUtf8(file.read(comparedSizeLimit)), content);
    return diffHeading(name, u"replaces the whole file"_s) + diffLines({}, content);
}

QString editDiff(const QJsonObject& input, const QString& name) {
    return diffHeading(name, input["replace_all"_L1].toBool() ? u"every occurrence"_s : QString{}) +
           diffLines(input["old_string"_L1].toString(), input["new_string"_L1].toString());
}

} // namespace

QString toolSummary(const QString& tool, const QJsonObject& input, const QString& project) {
    if (tool == "Bash"_L1)
        return input["command"_L1].toString();
    if (const auto path = input["file_path"_L1]; path.isString())
        return u"%1 %2"_s.arg(tool, shortPath(path.toString(), project));
    for (const auto subject : {"pattern"_L1, "url"_L1, "query"_L1, "description"_L1}) {
        if (input[subject].isString())
            return u"%1 %2"_s.arg(tool, input[subject].toString());
    }
    return tool;
}

QString resultText(const QJsonValue& content) {
    if (content.isString())
        return content.toString();
    QStringList parts;
    for (const QJsonValue block : content.toArray())
        parts.append(block["text"_L1].toString(u"[%1]"_s.arg(block["type"_L1].toString())));
    return parts.join(u'\n');
}

ApprovalRequest approvalFor(const QString& tool, const QJsonObject& input, const QString& project) {
    const auto path = input["file_path"_L1].toString();
    const auto name = shortPath(path, project);
    if (tool == "Bash"_L1) {
        QStringList grants;
        if (input["dangerouslyDisableSandbox"_L1].toBool())
            grants << u"Runs outside Claude Code's sandbox."_s;
        if (input["run_in_background"_L1].toBool())
            grants << u"Keeps running in the background."_s;
        return {.kind = ApprovalKind::Command,
                .summary = input["command"_L1].toString(),
                .reason = input["description"_L1].toString(),
                .detail = grants.join(u'\n')};
    }
    if (tool == "Edit"_L1)
        return {.kind = ApprovalKind::FileChange, .summary = name, .detail = editDiff(input, name)};
    if (tool == "Write"_L1) {
        return {.kind = ApprovalKind::FileChange,
                .summary = name,
                .detail = writeDiff(path, input["content"_L1].toString(), project)};
    }
    return {.kind = ApprovalKind::Tool,
            .summary = toolSummary(tool, input, project),
            .detail = QString::fromUtf8(QJsonDocument{input}.toJson())};
}

} // namespace cere::claude
