#include "broker/desktop/captures.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/desktop/programs.h"

#include <QScopedValueRollback>
#include <QTemporaryDir>

namespace cere::desktop {
namespace {

QString captureFolder() {
    return paths::stateDirectory() + "/captures"_L1;
}

/// Satty reads % in the name of its output as a date, so it gets bare names inside `folder`.
Task<Result<QString>> editInSatty(QString satty, QString folder, std::stop_token stop) {
    const auto ended = co_await runUntilEnd(
        {.program = satty,
         .arguments = {u"--filename"_s, u"original.png"_s, u"--output-filename"_s, u"edited.png"_s,
                       u"--initial-tool"_s, u"crop"_s, u"--actions-on-enter"_s, u"save-to-file,exit"_s,
                       u"--actions-on-escape"_s, u"exit"_s, u"--disable-notifications"_s},
         .directory = folder},
        Output::Keep, 1h, stop);
    if (!ended)
        co_return fail(ended.error().code, u"Satty did not finish. "_s + ended.error().message);
    if (const auto edited = folder + "/edited.png"_L1; QFileInfo{edited}.size() > 0)
        co_return edited;
    if (ended->exitCode != 0)
        co_return fail(ErrorCode::Unavailable,
                       u"Satty failed: "_s + text::elided(ended->output.simplified(), 300));
    co_return fail(ErrorCode::Cancelled, u"The capture was cancelled."_s);
}

Result<QString> keep(const QString& picture) {
    if (const auto made = paths::makePrivateDirectory(captureFolder()); !made)
        return fail(made.error());
    const auto path = u"%1/%2.png"_s.arg(captureFolder(),
                                         QDateTime::currentDateTime().toString(u"yyyy-MM-dd_HH-mm-ss-zzz"));
    QFile file{picture};
    if (!file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) || !file.rename(path))
        return fail(ErrorCode::Storage, u"The capture could not be saved: %1."_s.arg(file.errorString()));
    return path;
}

} // namespace

Task<Result<QString>> Captures::take(bool edit, std::stop_token stop) {
    const auto satty = edit ? locate("satty"_L1) : QString{};
    if (!satty)
        co_return satty;
    if (m_taking)
        co_return fail(ErrorCode::Conflict, u"Another capture is open. Save or cancel it first."_s);
    const QScopedValueRollback taking{m_taking, true};

    // A broker that was killed may have left an original behind.
    for (const auto& stale :
         QDir{paths::runtimeDirectory()}.entryInfoList({u"capture-*"_s}, QDir::Dirs | QDir::NoSymLinks))
        QDir{stale.filePath()}.removeRecursively();
    // The runtime folder is in memory, so what is cropped away never reaches a disk.
    const QTemporaryDir scratch{paths::runtimeDirectory() + "/capture-XXXXXX"_L1};
    if (!scratch.isValid())
        co_return fail(ErrorCode::Storage,
                       u"There is no room for a capture: %1."_s.arg(scratch.errorString()));
    const auto original = scratch.filePath(u"original.png"_s);
    const auto output = co_await m_windows.focusedOutput();
    const auto taken = co_await outputOf(
        locate("grim"_L1), output.isEmpty() ? QStringList{original} : QStringList{u"-o"_s, output, original});
    if (!taken)
        co_return taken;
    const auto picture = edit ? co_await editInSatty(*satty, scratch.path(), stop) : original;
    co_return picture ? keep(*picture) : picture;
}

Result<void> Captures::remove(const protocol::CaptureFile& file) {
    if (const QFileInfo picture{file.path};
        picture.isFile() && QDir{picture.absolutePath()} == QDir{captureFolder()} && QFile::remove(file.path))
        return {};
    return fail(ErrorCode::NotFound,
                u"“%1” is not one of Cere's captures."_s.arg(text::elided(file.path, 300)));
}

} // namespace cere::desktop
