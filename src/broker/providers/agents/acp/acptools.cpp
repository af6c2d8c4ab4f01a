#include "broker/providers/agents/acp/acptools.h"

#include "broker/providers/agents/diff.h"

namespace cere::acp {
namespace {

using protocol::ApprovalKind;

constexpr auto pickedOption = "option"_L1;

/// An option's id is the agent's own, so only its kind says what it means.
QStringList optionsOfKind(const QJsonArray& options, QLatin1StringView kind) {
    QStringList ids;
    for (const QJsonValue option : options) {
        if (option["kind"_L1] == kind)
            ids.append(option["optionId"_L1].toString());
    }
    return ids;
}

ApprovalKind kindOf(const QJsonObject& tool) {
    const auto kind = tool["kind"_L1].toString();
    if (kind == "execute"_L1)
        return ApprovalKind::Command;
    if (kind == "edit"_L1 || kind == "delete"_L1 || kind == "move"_L1)
        return ApprovalKind::FileChange;
    return kind == "fetch"_L1 ? ApprovalKind::Network : ApprovalKind::Tool;
}

} // namespace

QString contentText(const QJsonValue& block) {
    const auto type = block["type"_L1].toString();
    if (type == "text"_L1)
        return block["text"_L1].toString();
    return block["resource"_L1]["text"_L1].toString(block["uri"_L1].toString(u"[%1]"_s.arg(type)));
}

QString toolSummary(const QJsonObject& tool) {
    const auto command = tool["rawInput"_L1]["command"_L1];
    return kindOf(tool) == ApprovalKind::Command && command.isString() ? command.toString()
                                                                       : tool["title"_L1].toString();
}

QString toolContent(const QJsonObject& tool, const QString& project) {
    QStringList parts;
    for (const QJsonValue part : tool["content"_L1].toArray()) {
        if (part["type"_L1] == "content"_L1) {
            parts.append(contentText(part["content"_L1]));
        } else if (part["type"_L1] == "diff"_L1) {
            const auto before = part["oldText"_L1].toString();
            parts.append(diffHeading(shortPath(part["path"_L1].toString(), project),
                                     before.isEmpty() ? u"new"_s : QString{}) +
                         diffLines(before, part["newText"_L1].toString()));
        }
    }
    return parts.join(u'\n');
}

protocol::State toolState(const QJsonObject& tool) {
    if (tool["status"_L1] == "completed"_L1)
        return protocol::State::Completed;
    return tool["status"_L1] == "failed"_L1 ? protocol::State::Failed : protocol::State::Working;
}

std::optional<ApprovalRequest> approvalFor(const QJsonObject& tool, const QJsonArray& options,
                                           const QString& project) {
    ApprovalRequest request{
        .kind = kindOf(tool), .summary = toolSummary(tool), .detail = toolContent(tool, project)};
    if (request.summary.isEmpty() || options.isEmpty())
        return std::nullopt;
    // A title is the agent's own wording, so whatever else it says of the call is shown too.
    auto input = tool["rawInput"_L1].toObject();
    if (input.value("command"_L1) == request.summary)
        input.remove("command"_L1);
    if (!input.isEmpty() && (request.kind != ApprovalKind::FileChange || request.detail.isEmpty()))
        request.detail =
            (request.detail + u'\n' + QString::fromUtf8(QJsonDocument{input}.toJson())).trimmed();
    if (optionsOfKind(options, "allow_once"_L1).size() == 1)
        return request;

    protocol::Question question{
        .id = pickedOption, .text = u"What should it do?"_s, .type = protocol::AnswerType::Choice};
    for (const QJsonValue option : options) {
        const bool lasts = option["kind"_L1].toString().endsWith("always"_L1);
        question.options.append({.value = option["optionId"_L1].toString(),
                                 .label = option["name"_L1].toString(),
                                 .description = lasts ? u"The agent remembers this choice."_s : QString{}});
    }
    request.kind = ApprovalKind::Question;
    request.questions = {question};
    return request;
}

QJsonObject permissionResult(const QJsonArray& options, const Verdict& verdict) {
    QStringList chosen;
    if (verdict.allowed())
        chosen = verdict.answers.value(pickedOption, optionsOfKind(options, "allow_once"_L1));
    else if (verdict.decision == protocol::Decision::Denied)
        chosen = optionsOfKind(options, "reject_once"_L1);
    return {{"outcome", chosen.isEmpty()
                            ? QJsonObject{{"outcome", "cancelled"}}
                            : QJsonObject{{"outcome", "selected"}, {"optionId", chosen.first()}}}};
}

} // namespace cere::acp
