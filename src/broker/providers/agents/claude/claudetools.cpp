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

ApprovalRequest questionsIn(const QJsonObject& input) {
    using protocol::AnswerType;
    ApprovalRequest form{.kind = ApprovalKind::Question};
    for (const QJsonValue entry : input["questions"_L1].toArray()) {
        protocol::Question question{.id = QString::number(form.questions.size() + 1),
                                    .heading = entry["header"_L1].toString(),
                                    .text = entry["question"_L1].toString(),
                                    .open = true};
        for (const QJsonValue option : entry["options"_L1].toArray()) {
            const auto label = option["label"_L1].toString();
            question.type = entry["multiSelect"_L1].toBool() ? AnswerType::Choices : AnswerType::Choice;
            question.options.append(
                {.value = label, .label = label, .description = option["description"_L1].toString()});
        }
        form.questions.append(question);
    }
    return form;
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
    if (tool == "AskUserQuestion"_L1)
        return questionsIn(input);
    if (tool == "SandboxNetworkAccess"_L1)
        return {.kind = ApprovalKind::Network, .summary = input["host"_L1].toString()};
    if (tool == "WebFetch"_L1)
        return {.kind = ApprovalKind::Network,
                .summary = input["url"_L1].toString(),
                .reason = input["prompt"_L1].toString()};
    if (tool == "ExitPlanMode"_L1 && input["plan"_L1].isString())
        return {.kind = ApprovalKind::Tool,
                .summary = u"Stop planning, and carry out this plan"_s,
                .detail = input["plan"_L1].toString()};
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

QJsonObject permissionResult(QJsonObject input, const ApprovalRequest& shown, const Verdict& verdict) {
    const bool isQuestion = shown.kind == ApprovalKind::Question;
    if (!verdict.allowed())
        return {{"behavior", "deny"},
                {"message", isQuestion ? "The user chose not to answer." : "The user denied this."}};
    QJsonObject answers;
    for (const auto& question : shown.questions)
        answers.insert(question.text, verdict.answers[question.id].join(", "_L1));
    if (isQuestion)
        input.insert("answers"_L1, answers);
    return {{"behavior", "allow"}, {"updatedInput", input}};
}

bool showsItself(const QString& tool) {
    return tool == "AskUserQuestion"_L1 || tool.startsWith("mcp__cere__"_L1);
}

} // namespace cere::claude
