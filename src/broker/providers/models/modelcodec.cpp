#include "broker/providers/models/modelcodec.h"

namespace cere {

void addIfAny(QJsonObject& object, QLatin1StringView key, const QJsonValue& value) {
    if (!value.toString().isEmpty() || !value.toArray().isEmpty())
        object.insert(key, value);
}

QJsonArray functionTools(const QList<ToolOffer>& tools) {
    QJsonArray declared;
    for (const auto& [name, description, parameters] : tools) {
        const QJsonObject function{{"name", name}, {"description", description}, {"parameters", parameters}};
        declared.append(QJsonObject{{"type", "function"}, {"function", function}});
    }
    return declared;
}

} // namespace cere
