#include "broker/providers/agents/elicitation.h"

#include <QUrl>

namespace cere {
namespace {

using protocol::AnswerType;

/// From `enum`, with or without `enumNames`, or from titled constants. Empty if any value is not text.
QList<protocol::Option> optionsIn(const QJsonValue& schema) {
    QList<protocol::Option> options;
    for (const QJsonValue value : schema["enum"_L1].toArray())
        options.append({.value = value.toString(),
                        .label = schema["enumNames"_L1][options.size()].toString(value.toString())});
    for (const QJsonValue entry : schema["oneOf"_L1].toArray(schema["anyOf"_L1].toArray())) {
        const auto value = entry["const"_L1].toString();
        options.append({.value = value,
                        .label = entry["title"_L1].toString(value),
                        .description = entry["description"_L1].toString()});
    }
    const bool sound = std::ranges::none_of(options, &QString::isEmpty, &protocol::Option::value);
    return sound ? options : QList<protocol::Option>{};
}

std::optional<AnswerType> typeOf(const QJsonValue& field, bool hasOptions) {
    const auto type = field["type"_L1].toString();
    const bool isEnumerated =
        field["enum"_L1].isArray() || field["oneOf"_L1].isArray() || field["anyOf"_L1].isArray();
    if (hasOptions)
        return type == "array"_L1 ? AnswerType::Choices : AnswerType::Choice;
    if (isEnumerated)
        return std::nullopt;
    static const QHash<QString, AnswerType> plain{{u"string"_s, AnswerType::Text},
                                                  {u"boolean"_s, AnswerType::Boolean},
                                                  {u"number"_s, AnswerType::Number},
                                                  {u"integer"_s, AnswerType::Integer}};
    return plain.contains(type) ? std::optional{plain[type]} : std::nullopt;
}

std::optional<double> boundIn(const QJsonValue& field, const QString& side) {
    for (const auto suffix : {"imum"_L1, "Length"_L1, "Items"_L1}) {
        if (const auto bound = field[side + suffix]; bound.isDouble())
            return bound.toDouble();
    }
    return std::nullopt;
}

std::optional<protocol::Question> questionFor(const QString& name, const QJsonValue& field, bool required) {
    const auto options = optionsIn(field["type"_L1] == "array"_L1 ? field["items"_L1] : field);
    const auto type = typeOf(field, !options.isEmpty());
    if (!type)
        return std::nullopt;
    const auto preset = field["default"_L1];
    protocol::Question question{.id = name,
                                .heading = field["title"_L1].toString(name),
                                .text = field["description"_L1].toString(),
                                .type = *type,
                                .options = options,
                                .required = required,
                                .secret =
                                    field["format"_L1] == "password"_L1 || field["writeOnly"_L1].toBool(),
                                .min = boundIn(field, u"min"_s),
                                .max = boundIn(field, u"max"_s),
                                .format = field["format"_L1].toString(),
                                .preset = preset.isArray() ? preset.toVariant().toStringList()
                                                           : QStringList{preset.toVariant().toString()}};
    question.preset.removeAll(QString{});
    return question;
}

QJsonValue typedAnswer(AnswerType type, const QStringList& values) {
    switch (type) {
    case AnswerType::Choices:
        return QJsonArray::fromStringList(values);
    case AnswerType::Boolean:
        return values.value(0) == "true"_L1;
    case AnswerType::Number:
        return values.value(0).toDouble();
    case AnswerType::Integer:
        return values.value(0).toLongLong();
    case AnswerType::Text:
    case AnswerType::Choice:
        break;
    }
    return values.value(0);
}

} // namespace

Result<ApprovalRequest> requestFor(const Elicitation& elicitation) {
    const auto source =
        elicitation.server.isEmpty() ? QString{} : u"From the MCP server “%1”."_s.arg(elicitation.server);
    if (elicitation.mode == "url"_L1) {
        const QUrl url{elicitation.url, QUrl::StrictMode};
        if (url.host().isEmpty() || !url.userInfo().isEmpty() ||
            (url.scheme() != "https"_L1 && url.scheme() != "http"_L1))
            return fail(ErrorCode::InvalidParams, u"a link that is no plain web address"_s);
        // Encoded, so that a look-alike host shows as what it is.
        return ApprovalRequest{.kind = protocol::ApprovalKind::Link,
                               .summary = url.toString(QUrl::FullyEncoded),
                               .reason = elicitation.message,
                               .detail = source};
    }
    if (elicitation.schema["type"_L1] != "object"_L1)
        return fail(ErrorCode::InvalidParams, u"a request of the kind “%1”"_s.arg(elicitation.mode));

    ApprovalRequest request{
        .kind = protocol::ApprovalKind::Question, .summary = elicitation.message, .detail = source};
    const auto fields = elicitation.schema["properties"_L1].toObject();
    const auto required = elicitation.schema["required"_L1].toVariant().toStringList();
    auto names = required + fields.keys();
    names.removeDuplicates();
    for (const auto& name : names) {
        const auto question = questionFor(name, fields[name], required.contains(name));
        if (!question)
            return fail(ErrorCode::InvalidParams,
                        u"a form whose field “%1” is no text, number, switch or choice"_s.arg(name));
        request.questions.append(*question);
    }
    return request;
}

QJsonObject elicitationResult(const ApprovalRequest& request, const Verdict& verdict) {
    if (!verdict.allowed())
        return {{"action", verdict.decision == protocol::Decision::Denied ? "decline" : "cancel"}};
    QJsonObject result{{"action", "accept"}};
    QJsonObject content;
    for (const auto& question : request.questions) {
        if (verdict.answers.contains(question.id))
            content.insert(question.id, typedAnswer(question.type, verdict.answers[question.id]));
    }
    if (request.kind != protocol::ApprovalKind::Link)
        result.insert("content"_L1, content);
    return result;
}

} // namespace cere
