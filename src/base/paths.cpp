#include "base/paths.h"

#include "base/text.h"

#include <QDir>
#include <QFileInfo>

#include <filesystem>

#include <sys/stat.h>
#include <unistd.h>

namespace cere::paths {
namespace {

QString chosenDirectory(const char* override, const char* xdgVariable, const QString& fallback) {
    if (const auto chosen = qEnvironmentVariable(override); !chosen.isEmpty())
        return QDir{expandHome(chosen)}.absolutePath();
    // The XDG specification has relative values ignored.
    const auto base = qEnvironmentVariable(xdgVariable);
    return base.startsWith(u'/') ? QDir::cleanPath(base + "/cere"_L1) : fallback;
}

} // namespace

QString stateDirectory() {
    return chosenDirectory("CERE_STATE_DIR", "XDG_STATE_HOME", QDir::homePath() + "/.local/state/cere"_L1);
}

QString runtimeDirectory() {
    return chosenDirectory("CERE_RUNTIME_DIR", "XDG_RUNTIME_DIR", u"/tmp/cere-%1"_s.arg(::getuid()));
}

QString siblingProgram(const QString& name) {
    return QFileInfo{QFile::symLinkTarget(u"/proc/self/exe"_s)}.dir().filePath(name);
}

Result<void> makePrivateDirectory(const QString& path) {
    const auto refuse = [&](const QString& cause) {
        return fail(ErrorCode::Storage,
                    u"Cere cannot use the folder %1: %2. Repair it, or choose another with CERE_STATE_DIR "
                    "or CERE_RUNTIME_DIR."_s.arg(path, cause));
    };
    const auto name = QFile::encodeName(path);
    std::error_code error;
    std::filesystem::create_directories(name.toStdString(), error);
    struct stat link = {};
    struct stat target = {};
    if (error || ::lstat(name.constData(), &link) != 0 || ::stat(name.constData(), &target) != 0)
        return refuse(qt_error_string(error ? error.value() : errno));
    if (link.st_uid != ::getuid() || target.st_uid != ::getuid() || (target.st_mode & S_ISVTX) != 0)
        return refuse(u"it is not yours alone"_s);
    if ((target.st_mode & (S_IRWXG | S_IRWXO)) != 0 && ::chmod(name.constData(), S_IRWXU) != 0)
        return refuse(qt_error_string(errno));
    return {};
}

QString expandHome(const QString& path) {
    return path == u'~' || path.startsWith("~/"_L1) ? QDir::homePath() + path.sliced(1) : path;
}

QString abbreviateHome(const QString& path) {
    const auto home = QDir::homePath();
    return path == home || path.startsWith(home + u'/') ? u'~' + path.sliced(home.size()) : path;
}

Result<QString> projectFolder(const QString& given) {
    if (text::isBlank(given))
        return QString{};
    // A folder's name may really end in a space, so that is tried first.
    for (const auto& candidate : {given, given.trimmed()}) {
        if (const QFileInfo folder{expandHome(candidate)}; folder.isAbsolute() && folder.isDir())
            return folder.canonicalFilePath();
    }
    return fail(ErrorCode::InvalidParams,
                u"The project “%1” is not a folder. Give its whole path."_s.arg(text::elided(given, 300)));
}

} // namespace cere::paths
