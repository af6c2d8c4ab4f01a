#include "broker/providers/agents/codex/codexrequests.h"

#include "broker/providers/agents/codex/codexitems.h"

namespace cere::codex {
namespace {

using protocol::AnswerType;
using protocol::ApprovalKind;

constexpr auto elicitationMethod = "mcpServer/elicitation/request"_L1;

QString indented(const QJsonValue& value) {
    return QString::fromUtf8(QJsonDocument{value.toObject()}.toJson());
}

std::optional<ApprovalRequest> commandApproval(const QJsonObject& params, const QJsonObject& item,
                                               const QString& project) {
    const auto command = params["command"_L1].toString(item["command"_L1].toString());
    const auto network = params["networkApprovalContext"_L1];
    const auto host = network["host"_L1].toString();
    const auto folder = params["cwd"_L1].toString(project);
    const auto kind = params["kind"_L1].toString(u"command"_s);
    if ((command.isEmpty() && host.isEmpty()) || (kind != "command"_L1 && kind != "writeStdin"_L1))
        return std::nullopt;

    ApprovalRequest request{.kind = kind == "command"_L1 ? ApprovalKind::Command : ApprovalKind::Input,
                            .summary = command,
                            .reason = params["reason"_L1].toString()};
    QStringList grants;
    if (!host.isEmpty()) {
        request.kind = ApprovalKind::Network;
        request.summary = u"%1 (%2)"_s.arg(host, network["protocol"_L1].toString(u"any protocol"_s));
        if (!command.isEmpty())
            grants << u"For "_s + command;
    }
    if (folder != project)
        grants << u"Runs in "_s + folder;
    if (const auto extra = params["additionalPermissions"_L1]; extra.isObject())
        grants << u"Also grants "_s + QString::fromUtf8(json::serialise(extra));
    request.detail = grants.join(u'\n');
    return request;
}

/// The request has no diff; that is in the `item` that it names.
std::optional<ApprovalRequest> fileApproval(const QJsonObject& params, const QJsonObject& item,
                                            const QString& project) {
    auto diff = changesAsDiff(item, project);
    if (diff.isEmpty())
        return std::nullopt;
    if (const auto root = params["grantRoot"_L1].toString(); !root.isEmpty())
        diff.prepend(u"Also allows later writes under %1\n"_s.arg(root));
    return ApprovalRequest{.kind = ApprovalKind::FileChange,
                           .summary = changedFiles(item, project),
                           .reason = params["reason"_L1].toString(),
                           .detail = diff};
}

Request permissionRequest(const QJsonObject& params) {
    const auto wanted = params["permissions"_L1];
    const bool onlyNetwork = !wanted["fileSystem"_L1].isObject();
    return {.shown = ApprovalRequest{.kind = onlyNetwork ? ApprovalKind::Network : ApprovalKind::Tool,
                                     .summary = onlyNetwork ? u"Any host, for the rest of this turn"_s
                                                            : u"More access, for the rest of this turn"_s,
                                     .reason = params["reason"_L1].toString(),
                                     .detail = onlyNetwork ? QString{} : indented(wanted)},
            .resultFor = [wanted](const Verdict& verdict) {
                return QJsonObject{{"permissions", verdict.allowed() ? wanted : QJsonObject{}},
                                   {"scope", "turn"}};
            }};
}

Request questionRequest(const QJsonObject& params) {
    ApprovalRequest form{.kind = ApprovalKind::Question};
    for (const QJsonValue entry : params["questions"_L1].toArray()) {
        protocol::Question question{.id = entry["id"_L1].toString(),
                                    .heading = entry["header"_L1].toString(),
                                    .text = entry["question"_L1].toString(),
                                    .open = entry["isOther"_L1].toBool(),
                                    .secret = entry["isSecret"_L1].toBool()};
        for (const QJsonValue option : entry["options"_L1].toArray()) {
            const auto label = option["label"_L1].toString();
            question.type = AnswerType::Choice;
            question.options.append(
                {.value = label, .label = label, .description = option["description"_L1].toString()});
        }
        form.questions.append(question);
    }
    return {.shown = form, .resultFor = [](const Verdict& verdict) {
                QJsonObject answers;
                for (const auto& [id, values] : verdict.answers.asKeyValueRange())
                    answers.insert(id, QJsonObject{{"answers", QJsonArray::fromStringList(values)}});
                return QJsonObject{{"answers", answers}};
            }};
}

Request toolCallRequest(const QJsonObject& params) {
    const ApprovalRequest shown{.kind = ApprovalKind::Tool,
                                .summary = params["message"_L1].toString(),
                                .detail = indented(params["_meta"_L1]["tool_params"_L1])};
    return {.shown = shown, .resultFor = std::bind_front(elicitationResult, shown)};
}

QJsonObject decisionFor(const Verdict& verdict) {
    return {{"decision", verdict.allowed() ? "accept" : "decline"}};
}

} // namespace

std::optional<Request> requestFrom(const QString& method, const QJsonObject& params, const QJsonObject& item,
                                   const QString& project) {
    if (method == "item/commandExecution/requestApproval"_L1)
        return Request{.shown = commandApproval(params, item, project), .resultFor = decisionFor};
    if (method == "item/fileChange/requestApproval"_L1)
        return Request{.shown = fileApproval(params, item, project), .resultFor = decisionFor};
    if (method == "item/permissions/requestApproval"_L1)
        return permissionRequest(params);
    if (method == "item/tool/requestUserInput"_L1)
        return questionRequest(params);
    if (method == elicitationMethod)
        return toolCallRequest(params);
    return std::nullopt;
}

std::optional<Elicitation> elicitationIn(const QString& method, const QJsonObject& params) {
    const auto schema = params["requestedSchema"_L1].toObject();
    // Codex asks for leave to call a tool by the same method, with an empty form.
    const bool isToolCall = params["_meta"_L1]["codex_approval_kind"_L1] == "mcp_tool_call"_L1 &&
                            params["mode"_L1] == "form"_L1 && schema["properties"_L1].toObject().isEmpty();
    if (method != elicitationMethod || isToolCall)
        return std::nullopt;
    return Elicitation{.server = params["serverName"_L1].toString(),
                       .mode = params["mode"_L1].toString(),
                       .message = params["message"_L1].toString(),
                       .schema = schema,
                       .url = params["url"_L1].toString()};
}

ApprovalRequest passingQuestions(const QJsonObject& item) {
    ApprovalRequest form{.kind = ApprovalKind::Question};
    for (const QJsonValue entry : item["questions"_L1].toArray()) {
        protocol::Question question{.id = QString::number(form.questions.size() + 1),
                                    .text = entry["title"_L1].toString(),
                                    .open = true};
        for (const auto& option : entry["options"_L1].toVariant().toStringList()) {
            question.type = AnswerType::Choice;
            question.options.append({.value = option, .label = option});
        }
        form.questions.append(question);
    }
    return form;
}

QString answersAsText(const ApprovalRequest& form, const Verdict& verdict) {
    QStringList lines;
    for (const auto& question : form.questions)
        lines.append(u"%1\nMy answer: %2"_s.arg(question.text, verdict.answers[question.id].join(", "_L1)));
    return lines.join("\n\n"_L1);
}

} // namespace cere::codex
