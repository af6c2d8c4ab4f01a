#include "ui/avatars/tool/install.h"

#include "avatars/catalog.h"
#include "base/paths.h"
#include "base/savefile.h"

#include <QTemporaryDir>

#include <fcntl.h>

namespace cere::ui {
namespace {

Result<void> writeFile(const QString& path, const QByteArray& bytes) {
    QDir{}.mkpath(QFileInfo{path}.path());
    return saveFile(path, bytes);
}

} // namespace

Result<QString> install(const avatars::Pack& pack, bool replace) {
    const auto id = avatars::ownId(pack.manifest.id);
    const auto folder = avatars::ownFolder(id);
    const bool taken = QFileInfo::exists(folder) || QFileInfo{folder}.isSymLink();
    if (taken && !replace)
        return fail(ErrorCode::Conflict,
                    u"You already have %1. Remove it first, or add it with --replace."_s.arg(id));
    for (const auto& parent : {paths::stateDirectory(), avatars::ownFolder()}) {
        if (const auto made = paths::makePrivateDirectory(parent); !made)
            return fail(made.error());
    }

    // It is hidden from the catalog, and takes with it whatever was replaced.
    const QTemporaryDir staging{avatars::ownFolder() + "/.adding-XXXXXX"_L1};
    if (!staging.isValid())
        return fail(ErrorCode::Storage, u"%1: %2."_s.arg(avatars::ownFolder(), staging.errorString()));
    const auto staged = staging.filePath(u"avatar"_s);
    for (const auto& written : {writeFile(staged + u'/' + pack.manifest.path, pack.manifest.bytes),
                                writeFile(staged + u'/' + pack.artPath, pack.art)}) {
        if (!written)
            return fail(written.error());
    }
    if (::renameat2(AT_FDCWD, QFile::encodeName(staged).constData(), AT_FDCWD,
                    QFile::encodeName(folder).constData(), taken ? RENAME_EXCHANGE : 0) != 0)
        return fail(ErrorCode::Storage,
                    u"%1 could not be written: %2."_s.arg(folder, qt_error_string(errno)));
    return id;
}

} // namespace cere::ui
