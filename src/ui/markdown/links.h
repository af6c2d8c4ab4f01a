#pragma once

#include <QString>

namespace cere::ui::markdown {

/// Where an address in a reply leads.
struct Destination {
    enum class Kind { None, Web, File };

    Kind kind = Kind::None;
    QString target; ///< An encoded web or mail address, which shows its real host, or a whole path.
    int line = 0;   ///< From `path:12` or `path#L12`.
};

/// Web and mail addresses and local paths lead somewhere. Nothing else does. A relative path is in `project`.
Destination destinationOf(const QString& address, const QString& project);

} // namespace cere::ui::markdown
