#pragma once

#include <QString>

namespace cere {

/// The change from `before` to `after` as diff lines: one run of removals, one of additions, and up to three
/// unchanged lines around them. Not always the shortest diff, but always a true one, in linear time.
QString diffLines(const QString& before, const QString& after);

/// The line that names a file above its diff.
QString diffHeading(const QString& path, const QString& note = {});

/// `path` from inside `project`, or whole if it lies elsewhere.
QString shortPath(const QString& path, const QString& project);

} // namespace cere
