#include "ui/petmethods.h"

#include "protocol/pet.h"

#include <QGuiApplication>
#include <QScreen>

namespace cere::ui {
namespace {

QList<protocol::ClipInfo> describeClips() {
    QList<protocol::ClipInfo> clips;
    for (const auto& [name, label, intent] : Catalog::inUse().entries())
        clips.append({.name = name, .label = label, .intent = json::nameOf(intent)});
    return clips;
}

Result<void> playOn(Pet& pet, const protocol::PlayParams& params) {
    const auto& entries = Catalog::inUse().entries();
    const auto clip = std::ranges::find_if(entries, [&](const Catalog::Entry& entry) {
        return entry.name.compare(params.clip.value.trimmed(), Qt::CaseInsensitive) == 0;
    });
    if (clip == entries.end())
        return fail(ErrorCode::NotFound, QObject::tr("She has no such clip. `cere pet clips` lists them."));
    if (!pet.motion().isRunning())
        return fail(ErrorCode::Conflict, QObject::tr("She is hidden, or set to keep still."));
    if (!pet.perform(clip->name))
        return fail(ErrorCode::Conflict, QObject::tr("She is showing something more urgent."));
    return {};
}

Result<void> sendHome(Pet& pet, const protocol::HomeParams& params) {
    if (!params.monitor) {
        pet.goHome();
        return {};
    }
    QStringList names;
    for (const auto* screen : QGuiApplication::screens()) {
        names.append(screen->name());
        if (names.last().compare(params.monitor->value.trimmed(), Qt::CaseInsensitive) == 0) {
            pet.goHome(screen);
            return {};
        }
    }
    return fail(ErrorCode::NotFound,
                QObject::tr("There is no such monitor. Choose from %1.").arg(names.join(", "_L1)));
}

} // namespace

void servePet(rpc::Server& server, Desktop& desktop) {
    server.add(protocol::hidePet, std::bind_front(&Desktop::hidePet, &desktop));
    server.add(protocol::listClips, &describeClips);
    server.add(protocol::playClip, std::bind_front(&playOn, std::ref(desktop.pet())));
    server.add(protocol::sendPetHome, std::bind_front(&sendHome, std::ref(desktop.pet())));
}

} // namespace cere::ui
