#pragma once

#include "base/result.h"

#include <QSaveFile>

namespace cere {

/// Use this, never `commit()` alone. In some versions of Qt that overlooks a failure of its last flush, and
/// so on a full disk replaces the file with an empty one.
inline bool commitWhole(QSaveFile& file) {
    return file.flush() && file.commit();
}

enum class Readers { Usual, OwnerAlone };

/// Replaces the file whole, or not at all.
inline Result<void> saveFile(const QString& path, const QByteArray& content,
                             Readers readers = Readers::Usual) {
    QSaveFile file{path};
    if (file.open(QIODevice::WriteOnly) &&
        (readers == Readers::Usual || file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)) &&
        file.write(content) == content.size() && commitWhole(file))
        return {};
    return fail(ErrorCode::Storage, u"Could not write %1: %2."_s.arg(path, file.errorString()));
}

} // namespace cere
