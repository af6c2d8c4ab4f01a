#include "avatars/catalog.h"

#include "avatars/pack.h"
#include "base/paths.h"
#include "base/text.h"

#include <QDir>
#include <QRegularExpression>

namespace cere::avatars {
namespace {

struct Member {
    QStringView id;
    QStringView name;
};

constexpr std::array cast{
#include "cast.inc"
};

constexpr auto ownPrefix = "own:"_L1;
constexpr auto codexPrefix = "codex:"_L1;

Entry entryOf(const Member& member) {
    const auto id = member.id.toString();
    return {.id = id, .name = member.name.toString(), .folder = ":/assets/avatars/"_L1 + id};
}

QString codexHome() {
    const auto chosen = qEnvironmentVariable("CODEX_HOME");
    return chosen.isEmpty() ? QDir::homePath() + "/.codex"_L1 : paths::expandHome(chosen);
}

void appendFolders(QList<Entry>& entries, const QDir& parent, Origin origin, QLatin1StringView prefix) {
    for (const auto& name : parent.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::IgnoreCase)) {
        const Folder folder{parent.filePath(name)};
        const auto manifest = readManifest(folder);
        const QString id = prefix + name;
        // A damaged one is listed, so that choosing it tells why. A folder with no manifest is no avatar.
        const bool isAvatar = manifest || manifest.error().code != ErrorCode::NotFound;
        if (isAvatar && std::ranges::find(entries, id, &Entry::id) == entries.end()) {
            entries.append({.id = id,
                            .name = manifest ? manifest->displayName : name,
                            .origin = origin,
                            .folder = parent.filePath(name)});
        }
    }
}

QString rememberedPath() {
    return paths::stateDirectory() + "/avatar"_L1;
}

} // namespace

QList<Entry> list() {
    QList<Entry> entries;
    for (const auto& member : cast)
        entries.insert(member.id == defaultId ? 0 : entries.size(), entryOf(member));
    appendFolders(entries, ownFolder(), Origin::Own, ownPrefix);
    for (const auto layout : {"/pets"_L1, "/avatars"_L1})
        appendFolders(entries, codexHome() + layout, Origin::Codex, codexPrefix);
    return entries;
}

Result<Entry> find(const QString& typed) {
    const auto wanted = typed.trimmed();
    const auto is = [&](QStringView text) { return text.compare(wanted, Qt::CaseInsensitive) == 0; };
    if (const auto* member = std::ranges::find_if(cast, is, &Member::id); member != cast.end())
        return entryOf(*member);

    QList<Entry> matches;
    QStringList ids;
    for (const auto& entry : list()) {
        if (entry.id == wanted)
            return entry;
        if (is(entry.id) || is(entry.name) || is(entry.id.section(u':', 1))) {
            matches.append(entry);
            ids.append(entry.id);
        }
    }
    if (wanted.isEmpty() || matches.isEmpty()) {
        return fail(ErrorCode::NotFound,
                    u"There is no avatar “%1”. `cere avatars` lists them."_s.arg(text::elided(wanted, 80)));
    }
    if (matches.size() > 1)
        return fail(ErrorCode::Conflict,
                    u"“%1” could be %2. Give the id."_s.arg(wanted, ids.join(" or "_L1)));
    return matches.first();
}

QString ownFolder() {
    return paths::stateDirectory() + "/avatars"_L1;
}

QString ownId(const QString& name) {
    static const QRegularExpression gap{uR"([^\p{L}\p{M}\p{N}]+)"_s};
    const auto words = text::wellFormed(name.toLower().left(48)).split(gap, Qt::SkipEmptyParts);
    return ownPrefix + (words.isEmpty() ? u"pet"_s : words.join(u'-'));
}

QString ownFolder(const QString& id) {
    return ownFolder() + u'/' + id.sliced(ownPrefix.size());
}

Result<void> remove(const Entry& entry) {
    if (entry.origin != Origin::Own) {
        return fail(ErrorCode::Forbidden,
                    u"%1 belongs to %2. Only an avatar that you added can be removed."_s.arg(
                        entry.name, entry.origin == Origin::Codex ? u"Codex"_s : u"Cere"_s));
    }
    // A link to a folder where someone is drawing goes, and their folder stays.
    if (QFileInfo{entry.folder}.isSymLink() ? QFile::remove(entry.folder)
                                            : QDir{entry.folder}.removeRecursively())
        return {};
    return fail(ErrorCode::Storage, u"%1 could not be deleted."_s.arg(entry.folder));
}

QString remembered() {
    QFile file{rememberedPath()};
    const auto id =
        file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readLine(1024)).trimmed() : QString{};
    return id.isEmpty() ? defaultId : id;
}

void remember(const QString& id) {
    // If this copy is lost, she merely changes once the broker has answered.
    if (QFile file{rememberedPath()}; id != remembered() && file.open(QIODevice::WriteOnly))
        file.write(id.toUtf8() + '\n');
}

} // namespace cere::avatars
