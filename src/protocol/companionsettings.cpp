#include "protocol/companionsettings.h"

#include <span>

namespace cere::settings {
namespace {

Result<QString> companionChoice(const QString& typed, std::span<const QLatin1StringView> choices) {
    const QStringList names{choices.begin(), choices.end()};
    const auto name = typed.trimmed().toLower();
    if (!names.contains(name))
        return fail(ErrorCode::InvalidParams, u"expected one of "_s + names.join(", "_L1));
    return name;
}

} // namespace

Result<QString> tidyDock(const QString& typed) {
    return companionChoice(typed, petDocks);
}

Result<QString> tidyIdleProfile(const QString& typed) {
    return companionChoice(typed, idleProfiles);
}

} // namespace cere::settings
