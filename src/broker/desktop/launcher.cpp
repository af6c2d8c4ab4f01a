#include "broker/desktop/launcher.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/desktop/programs.h"

#include <QStandardPaths>

namespace cere::desktop {
namespace {

Promise<QList<DesktopEntry>> installedEntries() {
    return offThread([folders = QStandardPaths::standardLocations(QStandardPaths::ApplicationsLocation),
                      audience = Audience::current()] { return findDesktopEntries(folders, audience); });
}

Task<Result<void>> runGio(QStringList arguments, QString failure) {
    const auto gio = locate("gio"_L1);
    if (!gio)
        co_return fail(gio.error());
    const auto ended = co_await runUntilEnd(
        {.program = *gio, .arguments = arguments, .directory = QDir::homePath()}, Output::Discard, 10s);
    if (!ended || ended->exitCode != 0)
        co_return fail(ErrorCode::Unavailable, ended ? failure : u"gio failed. "_s + ended.error().message);
    co_return {};
}

} // namespace

Task<QList<protocol::Application>> applications() {
    QList<protocol::Application> all;
    for (const auto& entry : co_await installedEntries())
        all.append(entry.application);
    co_return all;
}

Task<Result<DesktopEntry>> findApplication(QString idOrName) {
    const auto wanted = idOrName.simplified();
    QList<DesktopEntry> named;
    QStringList ids;
    for (const auto& entry : co_await installedEntries()) {
        const auto& application = entry.application;
        if (application.id == wanted || application.id + ".desktop"_L1 == wanted)
            co_return entry;
        if (application.name.compare(wanted, Qt::CaseInsensitive) == 0 ||
            application.id.compare(wanted, Qt::CaseInsensitive) == 0) {
            named.append(entry);
            ids.append(application.id);
        }
    }
    if (named.isEmpty())
        co_return fail(ErrorCode::NotFound, u"No application “%1” is installed."_s.arg(wanted));
    if (named.size() > 1) {
        co_return fail(ErrorCode::Conflict, u"Several applications are named “%1”. Choose by id: %2."_s.arg(
                                                wanted, ids.join(", "_L1)));
    }
    co_return named.first();
}

Task<Result<void>> launch(DesktopEntry entry) {
    return runGio(
        {u"launch"_s, entry.path},
        u"%1 could not be started. Its program, or a terminal for it, may be missing: `gio launch %2` says which."_s
            .arg(entry.application.name, entry.path));
}

Result<QString> resolvePath(const QString& given, const QString& project) {
    // A name may really end in a space, so that is tried first.
    for (const auto& typed : {given, given.trimmed()}) {
        const auto path =
            typed.startsWith("file:/"_L1) ? QUrl{typed}.toLocalFile() : paths::expandHome(typed);
        const QFileInfo file{project.isEmpty() ? path : QDir{project}.absoluteFilePath(path)};
        if (!path.isEmpty() && !path.contains(QChar::Null) && file.filePath().startsWith(u'/') &&
            file.exists())
            return file.canonicalFilePath();
    }
    return fail(ErrorCode::NotFound,
                u"There is no file or folder “%1”. Give its whole path."_s.arg(text::elided(given, 300)));
}

bool mayRun(const QFileInfo& file) {
    static const QStringList launchable{u"desktop"_s, u"appimage"_s, u"jar"_s,       u"exe"_s,
                                        u"msi"_s,     u"bat"_s,      u"flatpakref"_s};
    return !file.isDir() && (file.isExecutable() || launchable.contains(file.suffix(), Qt::CaseInsensitive));
}

Task<Result<void>> open(QString path) {
    return runGio({u"open"_s, QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded)},
                  u"No application could open %1. `gio mime` sets the one for each type of file."_s.arg(
                      paths::abbreviateHome(path)));
}

} // namespace cere::desktop
