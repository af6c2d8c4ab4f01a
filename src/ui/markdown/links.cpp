#include "ui/markdown/links.h"

#include "base/paths.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace cere::ui::markdown {

Destination destinationOf(const QString& address, const QString& project) {
    const QUrl url{address};
    const bool isWeb = url.scheme() == "http"_L1 || url.scheme() == "https"_L1;
    if (url.isValid() && (isWeb ? !url.host().isEmpty() : url.scheme() == "mailto"_L1))
        return {
            .kind = Destination::Kind::Web,
            // Some mail programs attach any file that a query names.
            .target =
                url.adjusted(isWeb ? QUrl::RemoveUserInfo : QUrl::RemoveQuery).toString(QUrl::FullyEncoded)};

    static const QRegularExpression file{
        uR"(^(?:file://(?:localhost)?(?=/))?(?!//)([^:#]+)(?::(\d{1,8})(?:[:-]\d+)?|#L(\d{1,8})\S*|#.*)?$)"_s};
    const auto found = file.match(address);
    if (!found.hasMatch())
        return {};
    const auto path = paths::expandHome(QUrl::fromPercentEncoding(found.captured(1).toUtf8()));
    if (QDir::isRelativePath(path) && project.isEmpty())
        return {};
    return {.kind = Destination::Kind::File,
            .target = QDir::cleanPath(path.startsWith(u'/') ? path : project + u'/' + path),
            .line = (found.captured(2) + found.captured(3)).toInt()};
}

} // namespace cere::ui::markdown
