#include "avatars/pack.h"

#include "base/json.h"
#include "base/text.h"

#include <QDir>

namespace cere::avatars {
namespace {

constexpr qint64 manifestLimit = mebibyte;
constexpr qint64 svgLimit = 2 * mebibyte;
constexpr qint64 sheetLimit = 24 * mebibyte;
constexpr auto rigSuffix = ".rig.json"_L1;

QString textOr(const QJsonValue& value, const QString& fallback) {
    const auto given = value.toString().trimmed();
    return given.isEmpty() ? fallback : given;
}

/// A pack made where file names have no case may spell one in two ways.
QString asSpelledIn(const Files& files, const QString& path) {
    const auto names = files.names();
    const auto alike = std::ranges::find_if(
        names, [&](const QString& name) { return name.compare(path, Qt::CaseInsensitive) == 0; });
    return alike == names.end() || names.contains(path) ? path : *alike;
}

} // namespace

std::unexpected<Error> refuseAsTooLarge(const QString& name, qint64 limit) {
    return refuse(u"%1 is larger than the limit of %2 MiB."_s.arg(name, QString::number(limit / mebibyte)));
}

Result<QString> containedPath(const QString& path) {
    const auto plain = QString{path}.replace(u'\\', u'/');
    if (plain.startsWith(u'/') || plain.contains(QChar::Null) || plain.split(u'/').contains(".."_L1))
        return refuse(u"The path “%1” leaves the avatar's folder."_s.arg(text::elided(path, 120)));
    return QDir::cleanPath(plain);
}

Folder::Folder(const QString& path) : m_path(QDir{path}.absolutePath()) {}

QString Folder::name() const {
    return QDir{m_path}.dirName();
}

QStringList Folder::names() const {
    return QDir{m_path}.entryList(QDir::Files | QDir::System);
}

Result<QByteArray> Folder::read(const QString& path, qint64 limit) const {
    const QFileInfo target{QFileInfo{m_path + u'/' + path}.canonicalFilePath()};
    if (!target.exists())
        return refuse(u"%1 is missing."_s.arg(text::elided(path, 120)));
    if (!target.filePath().startsWith(QDir{m_path}.canonicalPath() + u'/'))
        return refuse(u"%1 is a link that leaves the avatar's folder."_s.arg(path));
    if (!target.isFile())
        return refuse(u"%1 is not an ordinary file."_s.arg(path));
    if (target.size() > limit)
        return refuseAsTooLarge(path, limit);
    QFile file{target.filePath()};
    if (!file.open(QIODevice::ReadOnly))
        return refuse(u"%1 cannot be read: %2."_s.arg(path, file.errorString()));
    return file.read(target.size());
}

std::optional<Kind> kindOf(const QString& fileName) {
    const auto name = fileName.toLower();
    if (name == "pet.json"_L1 || name == "avatar.json"_L1)
        return Kind::Pet;
    // macOS leaves a `._` twin beside each file.
    return name.endsWith(rigSuffix) && !name.startsWith(u'.') ? std::optional{Kind::Puppet} : std::nullopt;
}

Result<Manifest> readManifest(const Files& files) {
    auto names = files.names();
    names.removeIf([](const QString& name) { return !kindOf(name); });
    if (names.contains("pet.json"_L1))
        names.removeAll("avatar.json"_L1);
    if (names.isEmpty())
        return fail(ErrorCode::NotFound, u"There is no pet.json or NAME.rig.json in %1."_s.arg(files.name()));
    if (names.size() > 1)
        return refuse(u"There is more than one manifest: %1. Keep one."_s.arg(names.join(", "_L1)));

    const auto& path = names.first();
    const auto bytes = files.read(path, manifestLimit);
    if (!bytes)
        return fail(bytes.error());
    const auto parsed = json::parse(*bytes);
    if (!parsed || !parsed->isObject())
        return refuse(u"%1: %2"_s.arg(path, parsed ? u"expected a JSON object."_s : parsed.error().message));

    const bool isPet = kindOf(path) == Kind::Pet;
    const auto id = isPet ? textOr((*parsed)["id"_L1], files.name()) : path.chopped(rigSuffix.size());
    const auto name = textOr((*parsed)[isPet ? "displayName"_L1 : "name"_L1], id);
    return Manifest{.kind = isPet ? Kind::Pet : Kind::Puppet,
                    .path = path,
                    .bytes = *bytes,
                    .fields = parsed->toObject(),
                    .id = id,
                    .displayName = text::elided(text::withoutControls(name.simplified()), 64)};
}

Result<Pack> readPack(const Files& files) {
    const auto manifest = readManifest(files);
    if (!manifest)
        return fail(manifest.error());
    const bool isPet = manifest->kind == Kind::Pet;
    const auto named =
        containedPath(isPet ? textOr(manifest->fields["spritesheetPath"_L1], u"spritesheet.webp"_s)
                            : textOr(manifest->fields["svg"_L1], manifest->id + ".svg"_L1));
    if (!named)
        return fail(named.error());
    const auto path = asSpelledIn(files, *named);
    const auto art = files.read(path, isPet ? sheetLimit : svgLimit);
    if (!art)
        return fail(art.error());
    return Pack{.manifest = *manifest, .artPath = path, .art = *art};
}

} // namespace cere::avatars
