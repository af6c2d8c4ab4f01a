#include "ui/avatars/loading/loader.h"

#include "ui/avatars/loading/plainsvg.h"
#include "ui/avatars/loading/rigrules.h"

#include <QBuffer>
#include <QImageReader>

namespace cere::ui {
namespace {

using avatars::refuse;

std::unexpected<Error> refuseIn(const QString& file, const Error& error) {
    return refuse(u"%1: %2"_s.arg(file, error.message));
}

/// Each part is kept as pixels while it is shown, so its size decides the memory that a puppet takes.
Result<void> checkDrawings(Puppet& puppet) {
    constexpr double viewsOfArt = 12;
    const auto& rig = puppet.rig();
    const auto view = rig.view();
    const auto reach = view.adjusted(-view.width(), -view.height(), view.width(), view.height());
    double area = 0;
    for (const auto index : rig.drawingOrder()) {
        auto pose = rig.pose({});
        const auto& variants = rig.parts()[index].variants;
        for (const auto& variant : variants.isEmpty() ? QStringList{QString{}} : variants) {
            pose[index].variant = variant;
            const auto element = rig.element(index, pose);
            if (element.isEmpty())
                continue;
            if (!puppet.has(element))
                return refuse(u"no element has the id “%1”."_s.arg(element));
            const auto bounds = puppet.bounds(element);
            if (!bounds.isEmpty() && !reach.contains(bounds))
                return refuse(u"“%1” lies far outside the rig's view."_s.arg(element));
            area += bounds.width() * bounds.height();
        }
    }
    if (!(area <= viewsOfArt * view.width() * view.height()))
        return refuse(u"its parts cover more than %1 times the rig's view."_s.arg(viewsOfArt));
    return area > 0 ? Result<void>{} : refuse(u"its parts draw nothing."_s);
}

LoadedPuppet loadJointed(const avatars::Pack& pack) {
    auto description = pack.manifest.fields;
    description["name"_L1] = pack.manifest.displayName;
    if (const auto sound = checkRig(description); !sound)
        return refuseIn(pack.manifest.path, sound.error());
    const auto svg = plainSvg(pack.art);
    if (!svg)
        return refuseIn(pack.artPath, svg.error());
    auto puppet = std::make_unique<Puppet>(description, *svg);
    if (const auto drawn = checkDrawings(*puppet); !drawn)
        return refuseIn(pack.artPath, drawn.error());
    return puppet;
}

LoadedPuppet loadSprites(const avatars::Pack& pack) {
    const bool isWebp = pack.art.startsWith("RIFF") && pack.art.mid(8, 4) == "WEBP";
    if (!isWebp && !pack.art.startsWith("\x89PNG"))
        return refuse(u"%1 is neither a WebP nor a PNG image."_s.arg(pack.artPath));
    QBuffer bytes;
    bytes.setData(pack.art);
    QImageReader reader{&bytes, isWebp ? "webp" : "png"};
    reader.setAutoDetectImageFormat(false);
    const auto damaged = refuse(u"%1 is damaged."_s.arg(pack.artPath));
    const auto size = reader.size();
    // Asked only now, since it loads every image plugin.
    if (size.isEmpty() && isWebp && !QImageReader::supportedImageFormats().contains("webp")) {
        return fail(ErrorCode::Unavailable,
                    u"Qt's WebP plugin is missing. Install qt6-imageformats (Arch) or "
                    "qt6-image-formats-plugins (Debian)."_s);
    }
    if (size.isEmpty())
        return damaged;
    auto layout = avatars::layOutPet(pack.manifest.fields, size);
    if (!layout)
        return fail(layout.error());
    auto sheet = reader.read();
    if (sheet.size() != size)
        return damaged;
    auto sprites = Sprites::cut(std::move(sheet), std::move(*layout));
    if (!sprites)
        return fail(sprites.error());
    return std::make_unique<Puppet>(pack.manifest.displayName, std::move(*sprites));
}

} // namespace

LoadedPuppet loadPuppet(const avatars::Pack& pack) {
    return pack.manifest.kind == avatars::Kind::Pet ? loadSprites(pack) : loadJointed(pack);
}

LoadedPuppet loadPuppet(const avatars::Entry& entry) {
    if (entry.origin == avatars::Origin::BuiltIn) {
        auto puppet = std::make_unique<Puppet>(u"%1/%2.rig.json"_s.arg(entry.folder, entry.id));
        return puppet->has(u"torso"_s) ? LoadedPuppet{std::move(puppet)} : refuse(u"Its art is missing."_s);
    }
    const auto pack = avatars::readPack(avatars::Folder{entry.folder});
    return pack ? loadPuppet(*pack) : fail(pack.error());
}

} // namespace cere::ui
