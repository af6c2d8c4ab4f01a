#include "broker/providers/agents/acp/acpmodels.h"

namespace cere::acp {
namespace {

constexpr auto modelCategory = "model"_L1;
constexpr auto effortCategory = "thought_level"_L1;

QJsonValue optionOf(const QJsonObject& session, QLatin1StringView category) {
    for (const QJsonValue option : session["configOptions"_L1].toArray()) {
        if (option["category"_L1] == category)
            return option;
    }
    return {};
}

/// An option's choices, which may come in groups.
QList<protocol::ModelInfo> choicesOf(const QJsonValue& option) {
    QList<protocol::ModelInfo> choices;
    for (const QJsonValue entry : option["options"_L1].toArray()) {
        for (const QJsonValue choice : entry["options"_L1].toArray({entry}))
            choices.append({.id = choice["value"_L1].toString(),
                            .label = choice["name"_L1].toString(choice["value"_L1].toString())});
    }
    return choices;
}

Call setting(const QJsonValue& option, const QString& value) {
    return {.method = u"session/set_config_option"_s,
            .params = {{"configId", option["id"_L1]}, {"value", value}}};
}

} // namespace

protocol::ProviderStatus catalogIn(const QJsonObject& session) {
    const auto option = optionOf(session, modelCategory);
    const auto listed = session["models"_L1];
    protocol::ProviderStatus status{
        .readiness = protocol::Readiness::Ready,
        .models = choicesOf(option),
        .defaultModel = option["currentValue"_L1].toString(listed["currentModelId"_L1].toString())};
    for (const QJsonValue model : option.isObject() ? QJsonArray{} : listed["availableModels"_L1].toArray())
        status.models.append({.id = model["modelId"_L1].toString(),
                              .label = model["name"_L1].toString(model["modelId"_L1].toString())});
    for (const auto& effort : choicesOf(optionOf(session, effortCategory))) {
        for (auto& model : status.models)
            model.efforts.append(effort.id);
    }
    return status;
}

Result<QList<Call>> callsToChoose(const protocol::Conversation& conversation, const QJsonObject& session,
                                  const QString& agent) {
    QList<Call> calls;
    const auto lacks = [&](QLatin1StringView what) {
        return fail(ErrorCode::InvalidParams,
                    u"%1 offers no choice of %2. Leave it at the default."_s.arg(agent, what));
    };
    if (!conversation.model.isEmpty()) {
        if (const auto option = optionOf(session, modelCategory); option.isObject())
            calls.append(setting(option, conversation.model));
        else if (session["models"_L1].isObject())
            calls.append({.method = u"session/set_model"_s, .params = {{"modelId", conversation.model}}});
        else
            return lacks("model"_L1);
    }
    if (!conversation.effort.isEmpty()) {
        const auto option = optionOf(session, effortCategory);
        if (!option.isObject())
            return lacks("effort"_L1);
        calls.append(setting(option, conversation.effort));
    }
    return calls;
}

} // namespace cere::acp
