#include "protocol/avatars.h"

#include "avatars/catalog.h"

namespace cere::settings {

Result<QString> tidyAvatar(const QString& typed) {
    if (const auto entry = avatars::find(typed))
        return entry->id;
    return fail(ErrorCode::InvalidParams, u"expected an id that `cere avatars` lists, not “%1”"_s.arg(typed));
}

} // namespace cere::settings
