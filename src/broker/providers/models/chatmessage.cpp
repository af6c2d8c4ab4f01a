#include "broker/providers/models/chatmessage.h"

#include "base/text.h"

namespace cere {

std::optional<QJsonObject> ModelCall::parsedArguments() const {
    if (text::isBlank(arguments))
        return QJsonObject{};
    const auto parsed = json::parse(arguments.toUtf8());
    return parsed && parsed->isObject() ? std::optional{parsed->toObject()} : std::nullopt;
}

CallResult ModelCall::resultOrUnknown() const {
    return result.value_or(CallResult{
        .text = u"The outcome of this call is unknown: the turn was interrupted. It was not run again."_s,
        .failed = true});
}

} // namespace cere
