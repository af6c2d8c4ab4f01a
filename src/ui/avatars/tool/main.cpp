// cere-avatar JOB ARGUMENT...: checks, adds and draws avatars for `cere avatars` and the picker. It answers
// in JSON.

#include "avatars/workshop.h"
#include "base/json.h"
#include "base/paths.h"
#include "base/savefile.h"
#include "ui/avatars/loading/loader.h"
#include "ui/avatars/tool/archive.h"
#include "ui/avatars/tool/contactsheet.h"
#include "ui/avatars/tool/install.h"
#include "ui/avatars/tool/review.h"
#include "ui/controls/theme.h"

#include <QBuffer>
#include <QGuiApplication>

namespace cere::ui {
namespace {

Result<avatars::Pack> packAt(const QString& path) {
    const QFileInfo file{paths::expandHome(path)};
    if (!file.exists())
        return fail(ErrorCode::NotFound, u"There is no folder or file “%1”."_s.arg(path));
    if (file.isDir())
        return avatars::readPack(avatars::Folder{file.filePath()});
    if (avatars::kindOf(file.fileName()))
        return avatars::readPack(avatars::Folder{file.path()});
    return readArchive(file.filePath());
}

/// A path comes before an id of the same spelling.
Result<avatars::Pack> packNamed(const QString& what) {
    if (what.contains(u'/') || QFileInfo::exists(what))
        return packAt(what);
    const auto entry = avatars::find(what);
    return entry ? packAt(entry->folder) : fail(entry.error());
}

Result<void> saveImage(const QImage& image, const QString& path) {
    const auto format = QFileInfo{path}.suffix().toLower().toLatin1();
    QBuffer encoded;
    if ((format != "png" && format != "webp") ||
        !image.save(&encoded, format.constData(), format == "webp" ? 82 : -1))
        return avatars::refuse(u"Cannot write %1. Name a .png or .webp file."_s.arg(path));
    return saveFile(paths::expandHome(path), encoded.data());
}

Result<QJsonObject> lookOf(const QString& id) {
    const auto entry = avatars::find(id);
    const auto puppet = entry ? loadPuppet(*entry) : fail(entry.error());
    if (!puppet)
        return fail(puppet.error());
    const auto& rig = (*puppet)->rig();
    const auto colors = Colors::from(rig.theme());
    QJsonObject byRole;
    for (const auto& [name, color] : colorRoles)
        byRole.insert(name, (colors.*color).name());
    QBuffer png;
    (*puppet)->portrait(rig.portrait(u"neutral"_s), avatars::Look::pixels, colors.outline).save(&png, "png");
    return QJsonObject{{"colors", byRole}, {"portrait", QString::fromLatin1(png.data().toBase64())}};
}

Result<QJsonObject> runJob(const QString& job, const QString& subject, const QString& sheet) {
    if (job == "look"_L1)
        return lookOf(subject);
    if (job == "cast"_L1) {
        const auto cast = castSheet();
        const auto saved = cast ? saveImage(*cast, subject) : fail(cast.error());
        return saved ? Result<QJsonObject>{} : fail(saved.error());
    }
    const bool adding = job == "add"_L1 || job == "replace"_L1;
    if (!adding && job != "check"_L1)
        return avatars::refuse(u"This program works for `cere avatars`. Use that."_s);
    const auto pack = adding ? packAt(subject) : packNamed(subject);
    const auto puppet = pack ? loadPuppet(*pack) : fail(pack.error());
    if (!puppet)
        return fail(puppet.error());
    const auto flaws = flawsOf(**puppet);
    if (const auto saved = sheet.isEmpty() ? Result<void>{} : saveImage(contactSheet(**puppet), sheet);
        !saved)
        return fail(saved.error());
    const auto id = adding ? install(*pack, job == "replace"_L1) : pack->manifest.id;
    if (!id)
        return fail(id.error());
    return QJsonObject{
        {"id", *id}, {"name", pack->manifest.displayName}, {"flaws", QJsonArray::fromStringList(flaws)}};
}

} // namespace
} // namespace cere::ui

int main(int argc, char** argv) {
    QStringList words;
    for (const char* word : std::span{argv, static_cast<size_t>(argc)})
        words.append(QFile::decodeName(word));
    // Captions need fonts, and nothing needs a display. Qt is shown no argument, lest it take one for its
    // own.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QGuiApplication::setDesktopSettingsAware(false);
    int nameAlone = 1;
    const QGuiApplication application{nameAlone, argv};
    const auto answer = cere::ui::runJob(words.value(1), words.value(2), words.value(3));
    std::puts(
        cere::json::serialise(answer ? *answer : QJsonObject{{"error", answer.error().message}}).constData());
    return answer ? 0 : 1;
}
