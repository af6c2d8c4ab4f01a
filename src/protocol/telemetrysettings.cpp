#include "protocol/telemetrysettings.h"

#include "base/paths.h"

#include <QFileInfo>

namespace cere::settings {

Result<QString> tidyTelemetryRoot(const QString& typed) {
    const QFileInfo folder{paths::expandHome(typed)};
    if (!folder.isAbsolute() || !folder.isDir())
        return fail(ErrorCode::InvalidParams,
                    u"expected the whole path of an existing folder, not “%1”"_s.arg(typed));
    return folder.canonicalFilePath();
}

} // namespace cere::settings
